// Written by fit.py. Errors are relative, and are those before the coefficients are rounded.

#define PI (0x1.921fb6p+1f)
#define INVERSE_PI (0x1.45f306p-2f)
#define ROOT_TWO_PI (0x1.40d932p+1f)
#define LN_ROOT_TWO_PI (0x1.d67f1cp-1f)
#define ROOT_HALF (0x1.6a09e6p-1f)
#define LN2 (0x1.62e43p-1f)
#define LOG2_E (0x1.715476p+0f)
#define LOG2_10 (0x1.a934fp+1f)
#define LOG10_E (0x1.bcb7b2p-2f)
#define LOG10_2 (0x1.344136p-2f)
#define CBRT2_ODD (0x1.dd68eap-3f)
#define CBRT2_EVEN (0x1.b74498p-6f)

// Sums of parts. LN2_1 is short enough that its product with any exponent is exact.
#define LN2_1 (0x1.62e4p-1f)
#define LN2_2 (0x1.7f7d1cp-20f)
#define LOG10_2_1 (0x1.344134p-2f)
#define LOG10_2_2 (0x1.09f79ep-26f)
#define TWO_THIRDS_1 (0x1.555554p-1f)
#define TWO_THIRDS_2 (0x1.555554p-25f)
#define PI_1 (0x1.921fb4p+1f)
#define PI_2 (0x1.4442dp-23f)
#define PI_3 (0x1.846988p-47f)

// 64 bits of 1 / (2 pi); word 0 is the integer part. Comparisons, as a table would be memory.
INLINE ulong turns_per_radian_word(int index) {
    ulong bits = 0;
    bits = pick(index >= 1, 0x28be60db9391054aUL, bits);
    bits = pick(index >= 2, 0x7f09d5f47d4d3770UL, bits);
    bits = pick(index >= 3, 0x36d8a5664f10e410UL, bits);
    bits = pick(index >= 4, 0x7f9458eaf7aef158UL, bits);
    bits = pick(index >= 5, 0x6dc91b8e909374b8UL, bits);
    return bits;
}

// e^x = 1 + x P(x), for x in [-0.3467, 0.3467]. Error 9.2e-8.
INLINE real exp_polynomial(real x) {
    const real p0 = fma(0x1.0fa7f6p-7f, x, 0x1.573aacp-5f);
    const real p1 = fma(p0, x, 0x1.555a6cp-3f);
    const real p2 = fma(p1, x, 0x1.fffdc4p-2f);
    const real p3 = fma(p2, x, 0x1.fffff6p-1f);
    return p3;
}

// 2^x = 1 + x P(x), for x in [-0.5, 0.5]. Error 9.1e-8.
INLINE real exp2_polynomial(real x) {
    const real p0 = fma(0x1.5bba1cp-10f, x, 0x1.3cea86p-7f);
    const real p1 = fma(p0, x, 0x1.c6b752p-5f);
    const real p2 = fma(p1, x, 0x1.ebf9bcp-3f);
    const real p3 = fma(p2, x, 0x1.62e42ap-1f);
    return p3;
}

// 10^x = 1 + x P(x), for x in [-0.1506, 0.1506]. Error 2.0e-9.
INLINE real exp10_polynomial(real x) {
    const real p0 = fma(0x1.a68ba4p-3f, x, 0x1.1584b6p-1f);
    const real p1 = fma(p0, x, 0x1.2bd9d8p+0f);
    const real p2 = fma(p1, x, 0x1.046f68p+1f);
    const real p3 = fma(p2, x, 0x1.53524ap+1f);
    const real p4 = fma(p3, x, 0x1.26bb1cp+1f);
    return p4;
}

// e^x - 1 = x + x^2 P(x), for x in [-0.3467, 0.3467]. Error 1.3e-8.
INLINE real expm1_polynomial(real x) {
    const real p0 = fma(0x1.6bebfap-10f, x, 0x1.12279cp-7f);
    const real p1 = fma(p0, x, 0x1.555674p-5f);
    const real p2 = fma(p1, x, 0x1.5554bp-3f);
    const real p3 = fma(p2, x, 0x1.fffffep-2f);
    return p3;
}

// sinh r = r + r x P(x), where x = r^2, for x in [0.0, 0.1202]. Error 1.3e-8.
INLINE real sinh_polynomial(real x) {
    const real p0 = fma(0x1.1227bcp-7f, x, 0x1.5554bp-3f);
    return p0;
}

// cosh r = 1 + x P(x), where x = r^2, for x in [0.0, 0.1202]. Error 4.6e-11.
INLINE real cosh_polynomial(real x) {
    const real p0 = fma(0x1.6d966ap-10f, x, 0x1.55548p-5f);
    const real p1 = fma(p0, x, 0x1p-1f);
    return p1;
}

// ln(1 + x) = x + x^2 P(x), for x in [-0.2929, 0.4142]. Error 3.0e-8.
INLINE real log1p_polynomial(real x) {
    const real p0 = fma(0x1.65c7bep-4f, x, -0x1.25049cp-3f);
    const real p1 = fma(p0, x, 0x1.318514p-3f);
    const real p2 = fma(p1, x, -0x1.535d2ep-3f);
    const real p3 = fma(p2, x, 0x1.98d2c2p-3f);
    const real p4 = fma(p3, x, -0x1.00049ap-2f);
    const real p5 = fma(p4, x, 0x1.5556f4p-2f);
    const real p6 = fma(p5, x, -0x1.fffffap-2f);
    return p6;
}

// 2 atanh s = 2 s + s x P(x), where x = s^2, for x in [0.0, 0.02944]. Error 8.0e-10.
INLINE real atanh_polynomial(real x) {
    const real p0 = fma(0x1.31e132p-2f, x, 0x1.995eccp-2f);
    const real p1 = fma(p0, x, 0x1.55557ap-1f);
    return p1;
}

// The cube root, to half precision, for x in [0.7071, 1.414]. Error 7.3e-5.
INLINE real cbrt_polynomial(real x) {
    const real p0 = fma(0x1.dcf1d4p-5f, x, -0x1.295906p-2f);
    const real p1 = fma(p0, x, 0x1.7abc3ap-1f);
    const real p2 = fma(p1, x, 0x1.f8547cp-2f);
    return p2;
}

// sin r = r (1 + x P(x)), where x = r^2, for x in [0.0, 2.624]. Error 8.3e-9.
INLINE real sin_polynomial(real x) {
    const real p0 = fma(0x1.5c7724p-19f, x, -0x1.9f5974p-13f);
    const real p1 = fma(p0, x, 0x1.110e5cp-7f);
    const real p2 = fma(p1, x, -0x1.55554ap-3f);
    return p2;
}

// tan r = r P(x) / Q(x), where x = r^2, for x in [0.0, 0.6512]. Error 1.8e-8.
INLINE real tan_numerator(real x) {
    const real p0 = fma(-0x1.8888b2p-4f, x, 0x1p+0f);
    return p0;
}
INLINE real tan_denominator(real x) {
    const real p0 = fma(0x1.3ec4c8p-7f, x, -0x1.b777b8p-2f);
    const real p1 = fma(p0, x, 0x1p+0f);
    return p1;
}

// asin r = r + r x P(x), where x = r^2, for x in [0.0, 0.25]. Error 4.8e-9.
INLINE real asin_polynomial(real x) {
    const real p0 = fma(0x1.596d26p-5f, x, 0x1.8c283ap-6f);
    const real p1 = fma(p0, x, 0x1.747e4cp-5f);
    const real p2 = fma(p1, x, 0x1.3301e4p-4f);
    const real p3 = fma(p2, x, 0x1.5555c8p-3f);
    return p3;
}

// atan r = r + r x P(x), where x = r^2, for x in [0.0, 1.0]. Error 1.7e-8.
INLINE real atan_polynomial(real x) {
    const real p0 = fma(0x1.7ed35cp-9f, x, -0x1.0c2caap-6f);
    const real p1 = fma(p0, x, 0x1.61fe52p-5f);
    const real p2 = fma(p1, x, -0x1.3556eap-4f);
    const real p3 = fma(p2, x, 0x1.b4e142p-4f);
    const real p4 = fma(p3, x, -0x1.230adep-3f);
    const real p5 = fma(p4, x, 0x1.9978f4p-3f);
    const real p6 = fma(p5, x, -0x1.5554dcp-2f);
    return p6;
}

// erf r = r P(x) / Q(x), where x = r^2, for x in [0.0, 14.82]. Error 1.4e-8.
INLINE real erf_numerator(real x) {
    const real p0 = fma(0x1.1af6acp-19f, x, 0x1.2b8deep-12f);
    const real p1 = fma(p0, x, 0x1.e191bp-9f);
    const real p2 = fma(p1, x, 0x1.adeae4p-5f);
    const real p3 = fma(p2, x, 0x1.80d268p-3f);
    const real p4 = fma(p3, x, 0x1.20dd74p+0f);
    return p4;
}
INLINE real erf_denominator(real x) {
    const real p0 = fma(0x1.44e79ep-15f, x, 0x1.2c4b9ap-10f);
    const real p1 = fma(p0, x, 0x1.e47b34p-7f);
    const real p2 = fma(p1, x, 0x1.cf61dep-4f);
    const real p3 = fma(p2, x, 0x1.ffda46p-2f);
    const real p4 = fma(p3, x, 0x1p+0f);
    return p4;
}

// erfc x = e^(-x^2) P(x) / Q(x), for x in [0.0, 10.1]. Error 5.7e-9.
INLINE real erfc_numerator(real x) {
    const real p0 = fma(0x1.0caedp-5f, x, 0x1.d574ep-3f);
    const real p1 = fma(p0, x, 0x1.769706p-1f);
    const real p2 = fma(p1, x, 0x1.3d0986p+0f);
    const real p3 = fma(p2, x, 0x1p+0f);
    return p3;
}
INLINE real erfc_denominator(real x) {
    const real p0 = fma(0x1.dc38e6p-5f, x, 0x1.a01272p-2f);
    const real p1 = fma(p0, x, 0x1.534d6ap+0f);
    const real p2 = fma(p1, x, 0x1.337d78p+1f);
    const real p3 = fma(p2, x, 0x1.2ef382p+1f);
    const real p4 = fma(p3, x, 0x1p+0f);
    return p4;
}
