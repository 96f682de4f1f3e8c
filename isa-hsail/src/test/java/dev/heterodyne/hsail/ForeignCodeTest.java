package dev.heterodyne.hsail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.hsa.BadCodeException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * HSAIL written as text and assembled by HSAILasm. The code generator and the lifter share one table, so only values
 * worked out from the manual can show a row that has the wrong meaning.
 */
class ForeignCodeTest {
    /** Code that leaves a result in $s0, $d0 or $c0, and that result. $d1 points to a word that holds -2. */
    private static final String RESULTS = """
            sub_u32 $s0, 3, 5 = 0xfffffffe
            add_u64 $d0, 0xffffffff, 1 = 0x100000000
            mul_s32 $s0, -3, 5 = 0xfffffff1
            mulhi_s32 $s0, -1, 2 = 0xffffffff
            mulhi_u32 $s0, -1, 2 = 0x1
            div_s32 $s0, -7, 2 = 0xfffffffd
            div_u32 $s0, -7, 2 = 0x7ffffffc
            rem_s32 $s0, -7, 2 = 0xffffffff
            rem_u32 $s0, -7, 2 = 0x1
            min_s32 $s0, -1, 2 = 0xffffffff
            min_u32 $s0, -1, 2 = 0x2
            max_s32 $s0, -1, 2 = 0x2
            max_u32 $s0, -1, 2 = 0xffffffff
            and_b32 $s0, 6, 3 = 0x2
            or_b32 $s0, 6, 3 = 0x7
            xor_b32 $s0, 6, 3 = 0x5
            shl_u32 $s0, 3, 33 = 0x6
            shr_s32 $s0, -8, 1 = 0xfffffffc
            shr_u32 $s0, -8, 1 = 0x7ffffffc
            cmov_b32 $s0, 1, 4, 5 = 0x4
            popcount_u32_b64 $s0, -2 = 0x3f
            firstbit_u32_u64 $s0, 2 = 0x3e
            firstbit_u32_u32 $s0, 0 = 0xffffffff
            lastbit_u32_u32 $s0, 24 = 0x3
            lastbit_u32_u64 $s0, 0 = 0xffffffff
            add_near_f32 $s0, 1.5f, 0.5f = 0x40000000
            sub_f32 $s0, 1.0f, 3.0f = 0xc0000000
            mul_f32 $s0, 4.0f, 0.5f = 0x40000000
            div_f32 $s0, 1.0f, 2.0f = 0x3f000000
            fma_f32 $s0, 2.0f, 3.0f, -4.0f = 0x40000000
            sqrt_f32 $s0, 4.0f = 0x40000000
            copysign_f32 $s0, 2.0f, -1.0f = 0xc0000000
            neg_f32 $s0, 0.0f = 0x80000000
            abs_f32 $s0, -2.0f = 0x40000000
            floor_f32 $s0, -1.25f = 0xc0000000
            ceil_f32 $s0, 1.25f = 0x40000000
            trunc_f32 $s0, -1.75f = 0xbf800000
            rint_f32 $s0, 1.5f = 0x40000000
            cmp_eq_b1_u32 $c0, 2, 2 = 0x1
            cmp_ne_b1_u32 $c0, 2, 2 = 0x0
            cmp_lt_b1_s32 $c0, -1, 2 = 0x1
            cmp_lt_b1_u32 $c0, -1, 2 = 0x0
            cmp_le_b1_s32 $c0, 2, -1 = 0x0
            cmp_le_b1_u32 $c0, 2, 2 = 0x1
            cmp_eq_b1_f32 $c0, 0.0f, -0.0f = 0x1
            cmp_neu_b1_f32 $c0, 0F7fc00000, 0F7fc00000 = 0x1
            cmp_lt_b1_f32 $c0, 1.0f, 1.0f = 0x0
            cmp_le_b1_f32 $c0, 1.0f, 1.0f = 0x1
            cvt_u64_s32 $d0, -2 = 0xfffffffffffffffe
            cvt_s64_u32 $d0, -2 = 0xfffffffe
            cvt_s32_u64 $s0, 0x500000007 = 0x7
            cvt_f32_s32 $s0, -2 = 0xc0000000
            cvt_f32_u32 $s0, -2 = 0x4f800000
            cvt_zeroi_sat_s32_f32 $s0, 3.0e9f = 0x7fffffff
            cvt_zeroi_sat_u32_f32 $s0, -3.0f = 0x0
            cvt_f64_f32 $d0, 2.0f = 0x4000000000000000
            cvt_f32_f64 $s0, 2.0 = 0x40000000
            cvt_f32_f16 $s0, 0H3c00 = 0x3f800000
            cvt_f16_f32 $s0, 1.0f = 0x3c00
            cvt_b1_u32 $c0, 2 = 0x1
            ld_global_s8 $s0, [$d1] = 0xfffffffe
            ld_global_u16 $s0, [$d1] = 0xfffe
            st_global_s8 1, [$d1+1]; ld_global_u32 $s0, [$d1] = 0xffff01fe
            mov_u64 $d2, 1; ld_readonly_s16 $s0, [&table][$d2+1] = 0xfffffffb
            atomic_cas_global_rlx_wg_b32 $s0, [$d1], -2, 9; ld_global_u32 $s0, [$d1] = 0x9
            atomic_exch_global_rlx_wg_b32 $s0, [$d1], 9 = 0xfffffffe
            atomic_add_global_rlx_wg_u32 $s0, [$d1], 3; atomic_ld_global_rlx_wg_b32 $s0, [$d1] = 0x1
            atomic_sub_global_rlx_wg_u32 $s0, [$d1], 3; ld_global_u32 $s0, [$d1] = 0xfffffffb
            atomic_and_global_rlx_wg_b32 $s0, [$d1], 3; ld_global_u32 $s0, [$d1] = 0x2
            atomic_or_global_rlx_wg_b32 $s0, [$d1], 3; ld_global_u32 $s0, [$d1] = 0xffffffff
            atomic_xor_global_rlx_wg_b32 $s0, [$d1], 3; ld_global_u32 $s0, [$d1] = 0xfffffffd
            atomic_min_global_rlx_wg_s32 $s0, [$d1], 3; ld_global_u32 $s0, [$d1] = 0xfffffffe
            atomic_min_global_rlx_wg_u32 $s0, [$d1], 3; ld_global_u32 $s0, [$d1] = 0x3
            atomic_max_global_rlx_wg_s32 $s0, [$d1], 3; ld_global_u32 $s0, [$d1] = 0x3
            atomic_max_global_rlx_wg_u32 $s0, [$d1], 3; ld_global_u32 $s0, [$d1] = 0xfffffffe
            """;

    private static byte[] kernel(String before, String body) throws Exception {
        return HsailAsm.assemble(HsailAsm.HEADER + before + "kernel &k(kernarg_u64 %words) {\n" + body + "};\n");
    }

    @Test
    void instructionsMeanWhatTheManualSays() throws Exception {
        List<String[]> lines = RESULTS.lines().map(line -> line.split(" = 0x")).toList();
        var body = new StringBuilder("ld_kernarg_u64 $d1, [%words];\n");
        for (String[] line : lines) {
            body.append(line[0]).append(line[0].contains("$c0") ? "; cvt_u32_b1 $s0, $c0" : "");
            body.append(line[0].contains("$d0") ? "" : "; cvt_u64_u32 $d0, $s0");
            body.append("; st_global_u64 $d0, [$d1]; add_u64 $d1, $d1, 8;\n");
        }
        long[] words = new long[lines.size()];
        Arrays.fill(words, -2);
        long[] results = Device.run(kernel("readonly_s16 &table[2] = s16[](4, -5);\n", body.toString()), words, 1, 1);
        for (int i = 0; i < results.length; i++) {
            assertThat(Long.toHexString(results[i])).as(lines.get(i)[0]).isEqualTo(lines.get(i)[1]);
        }
    }

    @Test
    void theLastWorkItemOfAPartialGroupKnowsItsPlace() throws Exception {
        var body = new StringBuilder("workitemabsid_u32 $s0, 0; cmp_ne_b1_u32 $c0, $s0, 17; cbr_b1 $c0, @end;\n");
        List<String> queries = List.of(
                "workitemabsid",
                "workitemid",
                "workgroupid",
                "workgroupsize",
                "gridgroups",
                "gridsize",
                "currentworkgroupsize");
        body.append("ld_kernarg_u64 $d0, [%words];\n");
        for (String query : queries) {
            body.append(query).append("_u32 $s0, 0; st_global_u32 $s0, [$d0]; add_u64 $d0, $d0, 8;\n");
        }
        body.append("dim_u32 $s0; st_global_u32 $s0, [$d0];\n@end:\n");
        assertThat(Device.run(kernel("", body.toString()), new long[8], 18, 5))
                .containsExactly(17, 2, 3, 5, 4, 18, 3, 1);
    }

    @Test
    void whatIsNotBuiltIsRefusedByName() throws Exception {
        Map<String, String> refusals = Map.of(
                "bitrev_b32 $s0, $s0;", "bitrev_b32",
                "add_ftz_f32 $s0, $s0, $s0;", "add_ftz_f32",
                "add_up_f32 $s0, $s0, $s0;", "add_up_f32",
                "add_pp_sat_u8x4 $s0, $s0, $s0;", "add_pp_sat_u8x4",
                "ld_u32 $s0, [$d0];", "ld_u32",
                "ld_v2_global_u32 ($s0, $s1), [$d0];", "vector operand",
                "mov_b32 $s0, WAVESIZE;", "WAVESIZE",
                "activelaneid_u32 $s0;", "activelaneid",
                "requireddim 1;", "control directive",
                "pragma \"heterodyne.version\", 2;", "version 2");
        for (Map.Entry<String, String> refusal : refusals.entrySet()) {
            byte[] brig = kernel("", refusal.getKey());
            assertThatThrownBy(() -> Disassembler.print(brig))
                    .isInstanceOf(BadCodeException.class)
                    .hasMessageStartingWith("BRIG offset ")
                    .hasMessageContaining(refusal.getValue());
        }
        byte[] small = HsailAsm.assemble("module &m:1:0:$full:$small:$default;");
        assertThatThrownBy(() -> Disassembler.print(small)).hasMessageContaining("small machine model");
    }
}
