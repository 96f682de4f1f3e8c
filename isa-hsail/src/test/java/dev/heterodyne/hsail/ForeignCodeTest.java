package dev.heterodyne.hsail;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * HSAIL written as text and assembled by HSAILasm. The code generator and the lifter could share a mistake, which only
 * values worked out from the manual can show.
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
            add_up_f32 $s0, 1.0f, 0x1p-30f = 0x3f800001
            sub_zero_f64 $d0, 1.0, 0x1p-600 = 0x3fefffffffffffff
            sub_down_f32 $s0, 1.0f, 1.0f = 0x80000000
            mul_zero_f16 $s0, 60000.0h, 2.0h = 0x7bff
            mul_ftz_f32 $s0, 0x1p-126f, -0.5f = 0x80000000
            fma_f16 $s0, 0H3c01, 0H3c01, 0Hbc02 = 0x10
            fract_f32 $s0, -0x1p-40f = 0x3f7fffff
            min_f32 $s0, 0F7fc00000, 2.0f = 0x40000000
            class_b1_f16 $c0, 0H8001, 16 = 0x1
            cmp_geu_u32_f32 $s0, 0F7fc00000, 1.0f = 0xffffffff
            cvt_s32_b1 $s0, 1 = 0xffffffff
            cvt_s16_b1 $s0, 1 = 0x1
            cvt_upi_sat_u8_f32 $s0, 300.5f = 0xff
            cvt_down_f32_u64 $s0, -1 = 0x5f7fffff
            add_pp_sat_s8x4 $s0, s8x4(127,-128,1,2), s8x4(1,-1,1,-3) = 0x7f8002ff
            mov_b32 $s0, 0x55550000; mul_ss_u16x2 $s0, u16x2(9,3), u16x2(9,5) = 0x5555000f
            shuffle_u8x4 $s0, u8x4(4,3,2,1), u8x4(8,7,6,5), 0x1b = 0x5060304
            unpack_s32_s16x4 $s0, s16x4(1,-2,3,4), 6 = 0xfffffffe
            combine_v2_b128_b64 $q0, (1, 2); expand_v2_b64_b128 ($d3, $d0), $q0 = 0x2
            bitextract_s32 $s0, 0xf0, 4, 4 = 0xffffffff
            bitinsert_u32 $s0, -1, 0, 4, 8 = 0xfffff00f
            bitrev_b64 $d0, 6 = 0x6000000000000000
            firstbit_u32_s32 $s0, -256 = 0x18
            bytealign_b32 $s0, 0x44332211, 0x88776655, 1 = 0x55443322
            sad_u32_u8x4 $s0, u8x4(1,9,1,1), u8x4(4,2,1,1), 100 = 0x6e
            lerp_u8x4 $s0, u8x4(0,0,1,1), u8x4(0,0,2,2), u8x4(0,0,1,0) = 0x201
            mov_b32 $s0, WAVESIZE = 0x40
            ld_v2_u16 ($s1, $s0), [$d1] = 0xffff
            atomicnoret_wrapinc_rlx_wg_u32 [$d1], 5; ld_u32 $s0, [$d1] = 0x0
            atomicnoret_wrapdec_global_rlx_wg_u32 [$d1], 5; ld_u32 $s0, [$d1] = 0x5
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
            body.append(line[0].matches(".*\\$d0\\b.*") ? "" : "; cvt_u64_u32 $d0, $s0");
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
}
