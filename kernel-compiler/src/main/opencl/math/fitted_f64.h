// Written by fit.py. Errors are relative, and are those before the coefficients are rounded.

#define PI (0x1.921fb54442d18p+1)
#define INVERSE_PI (0x1.45f306dc9c883p-2)
#define ROOT_TWO_PI (0x1.40d931ff62706p+1)
#define LN_ROOT_TWO_PI (0x1.d67f1c864beb5p-1)
#define ROOT_HALF (0x1.6a09e667f3bcdp-1)
#define LN2 (0x1.62e42fefa39efp-1)
#define LOG2_E (0x1.71547652b82fep+0)
#define LOG2_10 (0x1.a934f0979a371p+1)
#define LOG10_E (0x1.bcb7b1526e50ep-2)
#define LOG10_2 (0x1.34413509f79ffp-2)
#define CBRT2_ODD (0x1.dd68e9bbaedb3p-3)
#define CBRT2_EVEN (0x1.b744985853524p-6)

// Sums of parts. LN2_1 is short enough that its product with any exponent is exact.
#define LN2_1 (0x1.62e42fefa38p-1)
#define LN2_2 (0x1.ef35793c7673p-45)
#define LOG10_2_1 (0x1.34413509f79fep-2)
#define LOG10_2_2 (0x1.e623e2566b02dp-55)
#define TWO_THIRDS_1 (0x1.5555555555555p-1)
#define TWO_THIRDS_2 (0x1.5555555555555p-55)
#define PI_1 (0x1.921fb54442d18p+1)
#define PI_2 (0x1.1a62633145c06p-53)
#define PI_3 (0x1.c1cd129024e08p-106)

// 64 bits of 1 / (2 pi); word 0 is the integer part. Comparisons, as a table would be memory.
INLINE ulong turns_per_radian_word(int index) {
    ulong bits = 0;
    bits = pick(index >= 1, 0x28be60db9391054aUL, bits);
    bits = pick(index >= 2, 0x7f09d5f47d4d3770UL, bits);
    bits = pick(index >= 3, 0x36d8a5664f10e410UL, bits);
    bits = pick(index >= 4, 0x7f9458eaf7aef158UL, bits);
    bits = pick(index >= 5, 0x6dc91b8e909374b8UL, bits);
    bits = pick(index >= 6, 0x01924bba82746487UL, bits);
    bits = pick(index >= 7, 0x3f877ac72c4a69cfUL, bits);
    bits = pick(index >= 8, 0xba208d7d4baed121UL, bits);
    bits = pick(index >= 9, 0x3a671c09ad17df90UL, bits);
    bits = pick(index >= 10, 0x4e64758e60d4ce7dUL, bits);
    bits = pick(index >= 11, 0x272117e2ef7e4a0eUL, bits);
    bits = pick(index >= 12, 0xc7fe25fff7816603UL, bits);
    bits = pick(index >= 13, 0xfbcbc462d6829b47UL, bits);
    bits = pick(index >= 14, 0xdb4d9fb3c9f2c26dUL, bits);
    bits = pick(index >= 15, 0xd3d18fd9a797fa8bUL, bits);
    bits = pick(index >= 16, 0x5d49eeb1faf97c5eUL, bits);
    bits = pick(index >= 17, 0xcf41ce7de294a4baUL, bits);
    bits = pick(index >= 18, 0x9afed7ec47e35742UL, bits);
    bits = pick(index >= 19, 0x1580cc11bf1edaeaUL, bits);
    return bits;
}

// e^x = 1 + x P(x), for x in [-0.3467, 0.3467]. Error 3.4e-18.
INLINE real exp_polynomial(real x) {
    const real square = x * x;
    const real p1 = fma(0x1.28afc100b2479p-22, square, 0x1.a01997302923ap-16);
    const real p2 = fma(p1, square, 0x1.6c16c1856a8bdp-10);
    const real p3 = fma(p2, square, 0x1.555555555014ep-5);
    const real p4 = fma(p3, square, 0x1.000000000000bp-1);
    const real p5 = fma(0x1.ad5961c30e864p-26, square, 0x1.71df491e98bc9p-19);
    const real p6 = fma(p5, square, 0x1.a01a011182e58p-13);
    const real p7 = fma(p6, square, 0x1.111111112f993p-7);
    const real p8 = fma(p7, square, 0x1.55555555554b3p-3);
    const real p9 = fma(p8, x, p4);
    const real p10 = fma(p9, x, 0x1p+0);
    return p10;
}

// 2^x = 1 + x P(x), for x in [-0.5, 0.5]. Error 3.4e-18.
INLINE real exp2_polynomial(real x) {
    const real square = x * x;
    const real p1 = fma(0x1.e61b4ef6f8a93p-28, square, 0x1.62bfc79da9771p-20);
    const real p2 = fma(p1, square, 0x1.4309130ed8a73p-13);
    const real p3 = fma(p2, square, 0x1.3b2ab6fba011ap-7);
    const real p4 = fma(p3, square, 0x1.ebfbdff82c5a4p-3);
    const real p5 = fma(0x1.e79bd1566b31fp-32, square, 0x1.b5267ccccb3aep-24);
    const real p6 = fma(p5, square, 0x1.ffcbfba98ac72p-17);
    const real p7 = fma(p6, square, 0x1.5d87fe78cd6adp-10);
    const real p8 = fma(p7, square, 0x1.c6b08d7049fe8p-5);
    const real p9 = fma(p8, x, p4);
    const real p10 = fma(p9, x, 0x1.62e42fefa39efp-1);
    return p10;
}

// 10^x = 1 + x P(x), for x in [-0.1506, 0.1506]. Error 3.4e-18.
INLINE real exp10_polynomial(real x) {
    const real square = x * x;
    const real p1 = fma(0x1.2f74a62e67498p-10, square, 0x1.41165e2cf8afp-6);
    const real p2 = fma(p1, square, 0x1.a7ed70a202fa2p-3);
    const real p3 = fma(p2, square, 0x1.2bd7609fd4ed6p+0);
    const real p4 = fma(p3, square, 0x1.53524c73cea78p+1);
    const real p5 = fma(0x1.f9955ab966907p-13, square, 0x1.4898b51ff748ep-8);
    const real p6 = fma(p5, square, 0x1.16e4df6384004p-4);
    const real p7 = fma(p6, square, 0x1.1429ffd1f3c4dp-1);
    const real p8 = fma(p7, square, 0x1.0470591de2c28p+1);
    const real p9 = fma(p8, x, p4);
    const real p10 = fma(p9, x, 0x1.26bb1bbb55516p+1);
    return p10;
}

// e^x - 1 = x + x^2 P(x), for x in [-0.3467, 0.3467]. Error 2.6e-19.
INLINE real expm1_polynomial(real x) {
    const real square = x * x;
    const real p1 = fma(0x1.af5e96a4b0558p-26, square, 0x1.71ddf86d0a5d1p-19);
    const real p2 = fma(p1, square, 0x1.a01a01afda354p-13);
    const real p3 = fma(p2, square, 0x1.111111110f6ccp-7);
    const real p4 = fma(p3, square, 0x1.5555555555559p-3);
    const real p5 = fma(0x1.1ee88dfe1dcb1p-29, square, 0x1.27e536371a7c4p-22);
    const real p6 = fma(p5, square, 0x1.a01a017bba29fp-16);
    const real p7 = fma(p6, square, 0x1.6c16c16c1f0b9p-10);
    const real p8 = fma(p7, square, 0x1.555555555553fp-5);
    const real p9 = fma(p8, x, p4);
    const real p10 = fma(p9, x, 0x1p-1);
    return p10;
}

// sinh r = r + r x P(x), where x = r^2, for x in [0.0, 0.1202]. Error 2.6e-19.
INLINE real sinh_polynomial(real x) {
    const real p0 = fma(0x1.af5eacf3d2a16p-26, x, 0x1.71ddf8602b98cp-19);
    const real p1 = fma(p0, x, 0x1.a01a01afdf49dp-13);
    const real p2 = fma(p1, x, 0x1.111111110f6cp-7);
    const real p3 = fma(p2, x, 0x1.5555555555559p-3);
    return p3;
}

// cosh r = 1 + x P(x), where x = r^2, for x in [0.0, 0.1202]. Error 3.3e-18.
INLINE real cosh_polynomial(real x) {
    const real p0 = fma(0x1.28b0174647bdcp-22, x, 0x1.a01996ccbcd89p-16);
    const real p1 = fma(p0, x, 0x1.6c16c18591bcbp-10);
    const real p2 = fma(p1, x, 0x1.555555555008ep-5);
    const real p3 = fma(p2, x, 0x1.000000000000bp-1);
    return p3;
}

// 2 atanh s = 2 s + s x P(x), where x = s^2, for x in [0.0, 0.02944]. Error 1.2e-18.
INLINE real atanh_polynomial(real x) {
    const real p0 = fma(0x1.2f03a5de4172cp-3, x, 0x1.39a1e974d01b6p-3);
    const real p1 = fma(p0, x, 0x1.74663cfe3f79p-3);
    const real p2 = fma(p1, x, 0x1.c71c52133b242p-3);
    const real p3 = fma(p2, x, 0x1.24924941e44e5p-2);
    const real p4 = fma(p3, x, 0x1.999999997feadp-2);
    const real p5 = fma(p4, x, 0x1.5555555555592p-1);
    return p5;
}

// 2 atanh s = 2 s + 2 s x / 3 + s x^2 P(x), where x = s^2, for x in [0.0, 0.02944]. Error 1.1e-20.
INLINE real long_atanh_polynomial(real x) {
    const real p0 = fma(0x1.0e42e969e928fp-3, x, 0x1.0f7fe34947dc2p-3);
    const real p1 = fma(p0, x, 0x1.3b1eec4de7663p-3);
    const real p2 = fma(p1, x, 0x1.745ce9e1f1f9p-3);
    const real p3 = fma(p2, x, 0x1.c71c722d6a796p-3);
    const real p4 = fma(p3, x, 0x1.2492492457d2cp-2);
    const real p5 = fma(p4, x, 0x1.9999999999b3p-2);
    return p5;
}

// The cube root, to half precision, for x in [0.7071, 1.414]. Error 3.6e-9.
INLINE real cbrt_polynomial(real x) {
    const real p0 = fma(-0x1.a9654ea22a5d4p-7, x, 0x1.0136cd0b06bdcp-3);
    const real p1 = fma(p0, x, -0x1.14752908fdedbp-1);
    const real p2 = fma(p1, x, 0x1.5bfa0be515024p+0);
    const real p3 = fma(p2, x, -0x1.1cd29f29058bap+1);
    const real p4 = fma(p3, x, 0x1.3fff34ef7aa6ep+1);
    const real p5 = fma(p4, x, -0x1.03828aa5a1188p+1);
    const real p6 = fma(p5, x, 0x1.74fcdc170195cp+0);
    const real p7 = fma(p6, x, 0x1.746e1d427baa2p-2);
    return p7;
}

// sin r = r (1 + x P(x)), where x = r^2, for x in [0.0, 2.496]. Error 3.1e-19.
INLINE real sin_polynomial(real x) {
    const real p0 = fma(0x1.880294f2196e2p-49, x, -0x1.ae41b043bcdecp-41);
    const real p1 = fma(p0, x, 0x1.6123c5c432556p-33);
    const real p2 = fma(p1, x, -0x1.ae6454b643d07p-26);
    const real p3 = fma(p2, x, 0x1.71de3a525aa58p-19);
    const real p4 = fma(p3, x, -0x1.a01a01a01424bp-13);
    const real p5 = fma(p4, x, 0x1.11111111110bap-7);
    const real p6 = fma(p5, x, -0x1.5555555555555p-3);
    return p6;
}

// tan r = r P(x) / Q(x), where x = r^2, for x in [0.0, 0.6241]. Error 2.1e-17.
INLINE real tan_numerator(real x) {
    const real p0 = fma(-0x1.f649202eb7bd7p-18, x, 0x1.6fca7a8d28fa1p-9);
    const real p1 = fma(p0, x, -0x1.06b9f91ea79e9p-3);
    const real p2 = fma(p1, x, 0x1p+0);
    return p2;
}
INLINE real tan_denominator(real x) {
    const real p0 = fma(-0x1.b52db1ee5039ep-13, x, 0x1.7e7d263748159p-6);
    const real p1 = fma(p0, x, -0x1.d8b251e4a9213p-2);
    const real p2 = fma(p1, x, 0x1p+0);
    return p2;
}

// asin r = r + r x P(x), where x = r^2, for x in [0.0, 0.25]. Error 1.5e-17.
INLINE real asin_polynomial(real x) {
    const real square = x * x;
    const real p1 = fma(0x1.056c884ec38b7p-5, square, 0x1.3ff2d2a3f5854p-6);
    const real p2 = fma(p1, square, 0x1.8ec2a23fa6f3cp-7);
    const real p3 = fma(p2, square, 0x1.1c6be0d57497bp-6);
    const real p4 = fma(p3, square, 0x1.f1c72c3844b63p-6);
    const real p5 = fma(p4, square, 0x1.333333336e7c2p-4);
    const real p6 = fma(-0x1.09d06c8f57da8p-6, square, 0x1.abd2381518242p-8);
    const real p7 = fma(p6, square, 0x1.c6fdd08087225p-7);
    const real p8 = fma(p7, square, 0x1.6e89f44f5c11ap-6);
    const real p9 = fma(p8, square, 0x1.6db6db427cdc8p-5);
    const real p10 = fma(p9, x, p5);
    const real p11 = fma(p10, x, 0x1.555555555539p-3);
    return p11;
}

// atan r = r + r x P(x), where x = r^2, for x in [0.0, 1.0]. Error 2.8e-17.
INLINE real atan_polynomial(real x) {
    const real square = x * x;
    const real p1 = fma(0x1.d3b981ec78d47p-13, square, 0x1.f96b72d8c676ap-9);
    const real p2 = fma(p1, square, 0x1.162bc428560a1p-6);
    const real p3 = fma(p2, square, 0x1.1715a4cf51cf4p-5);
    const real p4 = fma(p3, square, 0x1.7ee3e51c798d1p-5);
    const real p5 = fma(p4, square, 0x1.e178155136feap-5);
    const real p6 = fma(p5, square, 0x1.3b12b2e058687p-4);
    const real p7 = fma(p6, square, 0x1.c71c709e06c2p-4);
    const real p8 = fma(p7, square, 0x1.99999999840dfp-3);
    const real p9 = fma(-0x1.53e490182449ep-16, square, -0x1.312953a56eafcp-10);
    const real p10 = fma(p9, square, -0x1.2cf6c34170617p-7);
    const real p11 = fma(p10, square, -0x1.a72625e7a0ab9p-6);
    const real p12 = fma(p11, square, -0x1.4f44ff391f449p-5);
    const real p13 = fma(p12, square, -0x1.ad32b3cdecb48p-5);
    const real p14 = fma(p13, square, -0x1.11089ccdcc893p-4);
    const real p15 = fma(p14, square, -0x1.745d02300b923p-4);
    const real p16 = fma(p15, square, -0x1.2492491fa19dcp-3);
    const real p17 = fma(p16, x, p8);
    const real p18 = fma(p17, x, -0x1.555555555544cp-2);
    return p18;
}

// erf r = r P(x) / Q(x), where x = r^2, for x in [0.0, 1.0]. Error 2.2e-18.
INLINE real erf_numerator(real x) {
    const real p0 = fma(0x1.98da33e7b0f05p-13, x, 0x1.df03a20385304p-10);
    const real p1 = fma(p0, x, 0x1.73212cccf0542p-5);
    const real p2 = fma(p1, x, 0x1.231f2ace420d3p-3);
    const real p3 = fma(p2, x, 0x1.20dd750429b6dp+0);
    return p3;
}
INLINE real erf_denominator(real x) {
    const real p0 = fma(0x1.5488ab8d49b64p-16, x, 0x1.6527339c9e959p-11);
    const real p1 = fma(p0, x, 0x1.5ac204a1ce33p-7);
    const real p2 = fma(p1, x, 0x1.7df6ad593fd18p-4);
    const real p3 = fma(p2, x, 0x1.d655530fff058p-2);
    const real p4 = fma(p3, x, 0x1p+0);
    return p4;
}

// erfc x = e^(-x^2) P(x) / Q(x), for x in [0.0, 27.3]. Error 5.0e-17.
INLINE real erfc_numerator(real x) {
    const real square = x * x;
    const real p1 = fma(0x1.0636457153e5p-14, square, 0x1.6ad636c50ddep-7);
    const real p2 = fma(p1, square, 0x1.11455b0c0c27ep-2);
    const real p3 = fma(p2, square, 0x1.a2a1f7a99baeap+0);
    const real p4 = fma(p3, square, 0x1.187221184f339p+1);
    const real p5 = fma(0x1.37b43e445c61p-10, square, 0x1.0b843abe5143bp-4);
    const real p6 = fma(p5, square, 0x1.8fb670c8bfad4p-1);
    const real p7 = fma(p6, square, 0x1.2ff872dbe956p+1);
    const real p8 = fma(p7, x, p4);
    const real p9 = fma(p8, x, 0x1p+0);
    return p9;
}
INLINE real erfc_denominator(real x) {
    const real square = x * x;
    const real p1 = fma(0x1.143d944cf4ebbp-9, square, 0x1.de7a1929361bap-4);
    const real p2 = fma(p1, square, 0x1.70c8aaf328f5fp+0);
    const real p3 = fma(p2, square, 0x1.36213e53a40a6p+2);
    const real p4 = fma(p3, square, 0x1.a8e0db9a640dp+1);
    const real p5 = fma(0x1.d0c237ce62fp-14, square, 0x1.4276a4a540c53p-6);
    const real p6 = fma(p5, square, 0x1.ee5a1b7c9b5fdp-2);
    const real p7 = fma(p6, square, 0x1.9009b0071fe89p+1);
    const real p8 = fma(p7, square, 0x1.47b27b1e6dd16p+2);
    const real p9 = fma(p8, x, p4);
    const real p10 = fma(p9, x, 0x1p+0);
    return p10;
}

// ln gamma(2 + x) = x P(x) / Q(x), for x in [-0.5, 0.5]. Error 6.9e-19.
INLINE real lgamma_numerator(real x) {
    const real p0 = fma(0x1.24136c722b0a6p-14, x, 0x1.d0394fdef845bp-9);
    const real p1 = fma(p0, x, 0x1.91fbfae906087p-5);
    const real p2 = fma(p1, x, 0x1.216a7c7291273p-2);
    const real p3 = fma(p2, x, 0x1.88003cabfa392p-1);
    const real p4 = fma(p3, x, 0x1.e71ad5a5a3ac3p-1);
    const real p5 = fma(p4, x, 0x1.b0ee6072093cep-2);
    return p5;
}
INLINE real lgamma_denominator(real x) {
    const real p0 = fma(0x1.f8399dbe9aa33p-17, x, 0x1.56e0f8a1d2971p-10);
    const real p1 = fma(p0, x, 0x1.b84e76e49dc9dp-6);
    const real p2 = fma(p1, x, 0x1.c16889c04579p-3);
    const real p3 = fma(p2, x, 0x1.abd916577f3cbp-1);
    const real p4 = fma(p3, x, 0x1.7ccf921c33a9cp+0);
    const real p5 = fma(p4, x, 0x1p+0);
    return p5;
}

// ln a! = a ln a - a + ln(2 pi a) / 2 + P(x) / a, where x = 1 / a^2, for x in [0.0, 0.003906]. Error 1.0e-19.
INLINE real stirling_polynomial(real x) {
    const real p0 = fma(0x1.aec45afa79da1p-11, x, -0x1.3809092e0871fp-11);
    const real p1 = fma(p0, x, 0x1.a019fd1095414p-11);
    const real p2 = fma(p1, x, -0x1.6c16c16be2c9p-9);
    const real p3 = fma(p2, x, 0x1.5555555555554p-4);
    return p3;
}
