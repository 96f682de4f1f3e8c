package dev.heterodyne.x86.fp;

/** What the x87 has built in, each with a significand of 128 bits. */
public enum X87Constant {
    ONE(0, Extended.ONE, 0),
    LOG2_OF_10(1, 0xd49a_784b_cd1b_8afeL, 0x492b_f6ff_4daf_db4cL),
    LOG2_OF_E(0, 0xb8aa_3b29_5c17_f0bbL, 0xbe87_fed0_691d_3e88L),
    PI(1, 0xc90f_daa2_2168_c234L, 0xc4c6_628b_80dc_1cd1L),
    LOG10_OF_2(-2, 0x9a20_9a84_fbcf_f798L, 0x8f89_59ac_0b7c_9178L),
    LN_OF_2(-1, 0xb172_17f7_d1cf_79abL, 0xc9e3_b398_03f2_f6afL),
    ZERO(0, 0, 0);

    final int power;
    final long high;
    final long low;

    X87Constant(int power, long high, long low) {
        this.power = power;
        this.high = high;
        this.low = low;
    }
}
