package dev.heterodyne.hsail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Whole kernels whose results follow from the manual. Each work-item has its id in $s0, and leaves a result in $s1. */
class ProgramsTest {
    private static long[] run(String before, String body, int items, int group) throws Exception {
        String text = HsailAsm.HEADER + before + "kernel &k(kernarg_u64 %words) {\n"
                + body.replace("START", "workitemabsid_u32 $s0, 0;")
                + "cvt_u64_u32 $d0, $s0; ld_kernarg_u64 $d1, [%words]; mad_u64 $d0, $d0, 8, $d1; st_global_u32 $s1, [$d0];\n};";
        return Device.run(
                Assembler.assemble(text.getBytes(StandardCharsets.UTF_8), "k.hsail"), new long[items], items, group);
    }

    private static long[] each(int items, LongUnaryOperator result) {
        return LongStream.range(0, items).map(result).toArray();
    }

    @Test
    void lanesThatPartReconvergeInEachTurnOfALoop() throws Exception {
        // In turn t the lanes with id % 4 == t count themselves, and then all that are left do. Lane i has i % 4 + 1
        // turns.
        assertThat(run("", """
                START and_b32 $s2, $s0, 3; mov_b32 $s3, 0;
                @turn: cmp_ne_b1_u32 $c0, $s2, $s3; cbr_b1 $c0, @joined;
                activelanecount_u32_b1 $s4, 1; mad_u32 $s1, $s4, 1000, $s1;
                @joined: activelanecount_u32_b1 $s4, 1; add_u32 $s1, $s1, $s4;
                add_u32 $s3, $s3, 1; cbr_b1 $c0, @turn;
                activelaneid_u32 $s4; mad_u32 $s1, $s4, 100000, $s1;
                """, 72, 72)).isEqualTo(each(72, id -> {
            long quarter = id < 64 ? 16 : 2;
            return id % 64 * 100000 + quarter * (1000 + List.of(4, 7, 9, 10).get((int) id % 4));
        }));
    }

    @Test
    void oneWavefrontWaitsForAnotherAtAnFbarrier() throws Exception {
        assertThat(run("fbarrier &ready; group_u32 &box;", """
                START cmp_ne_b1_u32 $c0, $s0, 0; cbr_b1 $c0, @made; initfbar &ready; st_group_u32 0, [&box];
                @made: barrier; joinfbar &ready; barrier;
                cmp_lt_b1_u32 $c0, $s0, 64; cbr_b1 $c0, @consume;
                atomicnoret_add_group_rlx_wg_u32 [&box], 1; arrivefbar &ready; br @end;
                @consume: waitfbar &ready; ld_group_u32 $s1, [&box];
                @end:
                """, 128, 128)).isEqualTo(each(128, id -> id < 64 ? 64 : 0));
    }

    @Test
    void anFbarrierThatCannotOpenIsAnError() {
        assertThatThrownBy(() -> run(
                        "fbarrier &b;",
                        "START joinfbar &b; barrier; cmp_lt_b1_u32 $c0, $s0, 64; cbr_b1 $c0, @end; waitfbar &b; @end:",
                        128,
                        128))
                .hasMessageContaining("can never go on");
    }

    @Test
    void aGroupMaySpinOnALaterOne() throws Exception {
        assertThat(run("global_u32 &flag;", """
                START cmp_ne_b1_u32 $c0, $s0, 191; cbr_b1 $c0, @spin; atomicnoret_st_global_screl_agent_b32 [&flag], 7;
                @spin: atomic_ld_global_scacq_agent_b32 $s1, [&flag]; cmp_eq_b1_u32 $c0, $s1, 0; cbr_b1 $c0, @spin;
                """, 192, 64)).containsOnly(7);
    }

    private static final String SUM = """
            function &sum(arg_u32 %r)(arg_u32 %n[]) {
                private_u32 %kept;
                ld_arg_u32 $s0, [%n][4]; st_private_u32 $s0, [%kept];
                alloca_align(16)_u32 $s2, 4; stof_private_u64_u32 $d0, $s2; st_u32 $s0, [$d0];
                mov_b32 $s1, 0; cmp_eq_b1_u32 $c0, $s0, 0; cbr_b1 $c0, @end; sub_u32 $s3, $s0, 1;
                { arg_u32 %o; arg_u32 %i[2]; st_arg_u32 $s3, [%i][4]; scall_u32 0 (%o) (%i) [&sum]; ld_arg_u32 $s1, [%o]; }
                @end: ld_private_u32 $s3, [%kept]; ld_u32 $s4, [$d0];
                add_u32 $s1, $s1, $s0; add_u32 $s1, $s1, $s3; add_u32 $s1, $s1, $s4; st_arg_u32 $s1, [%r];
            };
            """;

    private static String callSum(String argument) {
        return "START { arg_u32 %o; arg_u32 %i[3]; st_arg_u32 " + argument
                + ", [%i][4]; call &sum (%o) (%i); ld_arg_u32 $s1, [%o]; }";
    }

    @Test
    void eachCallOfARecursionKeepsItsRegistersItsVariablesAndItsAlloca() throws Exception {
        assertThat(run(SUM, callSum("$s0"), 20, 10)).isEqualTo(each(20, n -> 3 * n * (n + 1) / 2));
        assertThatThrownBy(() -> run(SUM, callSum("-1"), 1, 1)).hasMessageContaining("overflowed its stack");
    }

    @Test
    void aFlatAddressReachesWhicheverSegmentItIsIn() throws Exception {
        assertThat(run("group_u32 &shared; private_u32 &own; global_u32 &everyones = 3;", """
                START st_group_u32 1, [&shared]; st_private_u32 2, [&own];
                sbr_u32 $s0 [@a, @b, @c];
                @a: lda_group_u32 $s2, [&shared]; stof_group_u64_u32 $d2, $s2; br @use;
                @b: lda_private_u32 $s2, [&own]; stof_private_u64_u32 $d2, $s2; br @use;
                @c: lda_global_u64 $d2, [&everyones];
                @use: ld_u32 $s1, [$d2]; segmentp_private_b1_u64 $c0, $d2; cvt_u32_b1 $s2, $c0; mad_u32 $s1, $s2, 10, $s1;
                """, 3, 3))
                .containsExactly(1, 12, 3);
    }

    @Test
    void onlyTheExceptionsThatAreEnabledAreDetected() throws Exception {
        assertThat(run(
                        "",
                        "enabledetectexceptions 15; START mul_f32 $s2, 0x1p100f, 0x1p100f; sqrt_f64 $d2, -1.0; getdetectexcept_u32 $s1;",
                        1,
                        1))
                .containsExactly(5);
    }

    @Test
    void aGuardLeavesOnlyTheMiddleOfAHugeGridToRun() throws Exception {
        String text = HsailAsm.HEADER + """
                kernel &k(kernarg_u64 %words) {
                    workitemabsid_u64 $d0, 0; cmp_lt_b1_u64 $c0, $d0, 3000000003; cbr_b1 $c0, @end;
                    cmp_gt_b1_u64 $c0, $d0, 3000000300; cbr_b1 $c0, @end;
                    ld_kernarg_u64 $d1, [%words]; atomicnoret_add_global_rlx_agent_u64 [$d1], 1;
                @end: };
                """;
        assertThat(Device.run(Assembler.assemble(text.getBytes(StandardCharsets.UTF_8), "k"), new long[1], -1, 100))
                .containsExactly(298);
    }
}
