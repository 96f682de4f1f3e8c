// Exponentials. Each writes its result as 2^k times a value near 1 that a polynomial gives.

// e^x is zero below the first and infinite above the second.
#define EXP_LOW BY_WIDTH(-104.5f, -746.0)
#define EXP_HIGH BY_WIDTH(89.0f, 710.0)

typedef struct {
    real rest;
    real rounded; // k plus the rounder
} Reduction;

// x = k ln 2 + rest.
INLINE Reduction reduce_by_ln2(real x, real rounder) {
    const real rounded = fma(x, LOG2_E, rounder);
    const real k = rounded - rounder;
    return (Reduction) {fma(k, -LN2_2, fma(k, -LN2_1, x)), rounded};
}

// x = k + rest.
INLINE Reduction reduce_by_one(real x, real rounder) {
    const real rounded = x + rounder;
    return (Reduction) {x - (rounded - rounder), rounded};
}

// x = k log10(2) + rest.
INLINE Reduction reduce_by_log10_2(real x, real rounder) {
    const real rounded = fma(x, LOG2_10, rounder);
    const real k = rounded - rounder;
    return (Reduction) {fma(k, -LOG10_2_2, fma(k, -LOG10_2_1, x)), rounded};
}

INLINE real exp_near_zero(real r) {
    return fma(r, exp_polynomial(r), R(1));
}

INLINE real exp2_near_zero(real r) {
    return fma(r, exp2_polynomial(r), R(1));
}

INLINE real exp10_near_zero(real r) {
    return fma(r, exp10_polynomial(r), R(1));
}

INLINE real expm1_near_zero(real r) {
    return fma(r * r, expm1_polynomial(r), r);
}

INLINE real within(real x, real low, real high) {
    return at_most(at_least(x, low), high);
}

EXPORT real F(exp)(real x) {
    const Reduction r = reduce_by_ln2(within(x, EXP_LOW, EXP_HIGH), EXPONENT_ROUNDER);
    return times_power_of_two(exp_near_zero(r.rest), r.rounded);
}

EXPORT real F(exp2)(real x) {
    const Reduction r = reduce_by_one(within(x, EXP_LOW * LOG2_E, EXP_HIGH * LOG2_E), EXPONENT_ROUNDER);
    return times_power_of_two(exp2_near_zero(r.rest), r.rounded);
}

EXPORT real F(exp10)(real x) {
    const Reduction r = reduce_by_log10_2(within(x, EXP_LOW * LOG10_E, EXP_HIGH * LOG10_E), EXPONENT_ROUNDER);
    return times_power_of_two(exp10_near_zero(r.rest), r.rounded);
}

EXPORT real F(expm1)(real x) {
    // Works on half of the result, as 2^k may overflow where the result does not. Below -40 the result is -1.
    const Reduction r = reduce_by_ln2(within(x, -40, EXP_HIGH), ROUNDER + (BIAS - 1));
    const real half_scale = exponent_from(r.rounded);
    return pick(fabs(x) < NEGLIGIBLE, x, 2 * fma(expm1_near_zero(r.rest), half_scale, half_scale - R(0.5)));
}
