// The native_ functions: the same polynomials, without the work for subnormals and for huge angles.

// sin_near_zero loses a NaN, which the product with zero brings back.
EXPORT float native_sin_f32(float x) {
    return fma(x, 0.0f, moderate_sin(x));
}

EXPORT float native_cos_f32(float x) {
    return fma(x, 0.0f, moderate_cos(x));
}

EXPORT float native_tan_f32(float x) {
    return moderate_tan(x);
}

// At these two powers of 2, one exponent field reads as zero and as infinity.
#define LOWEST_POWER (-127.0f)
#define HIGHEST_POWER 128.0f

EXPORT float native_exp_f32(float x) {
    const Reduction r = reduce_by_ln2(within(x, LOWEST_POWER * LN2, HIGHEST_POWER * LN2), ROUNDER + BIAS);
    return exp_near_zero(r.rest) * exponent_from(r.rounded);
}

EXPORT float native_exp2_f32(float x) {
    const Reduction r = reduce_by_one(within(x, LOWEST_POWER, HIGHEST_POWER), ROUNDER + BIAS);
    return exp2_near_zero(r.rest) * exponent_from(r.rounded);
}

EXPORT float native_exp10_f32(float x) {
    const Reduction r = reduce_by_log10_2(within(x, LOWEST_POWER * LOG10_2, HIGHEST_POWER * LOG10_2), ROUNDER + BIAS);
    return exp10_near_zero(r.rest) * exponent_from(r.rounded);
}

EXPORT float native_log_f32(float x) {
    return with_log_edges(x, log_of(split_normal(x, ROOT_HALF)));
}

EXPORT float native_log2_f32(float x) {
    return with_log_edges(x, log2_of(split_normal(x, ROOT_HALF)));
}

EXPORT float native_log10_f32(float x) {
    return with_log_edges(x, log10_of(split_normal(x, ROOT_HALF)));
}

EXPORT float native_powr_f32(float x, float y) {
    return native_exp2_f32(y * native_log2_f32(x));
}
