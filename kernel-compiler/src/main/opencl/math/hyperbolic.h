// Hyperbolic functions and their inverses.

// Half of (e^a + direction e^-a), by the addition theorems for a = k ln 2 + r.
INLINE real exponential_mean(real a, real direction) {
    // Works on half of the result, as 2^(k - 1) may overflow where the result does not.
    const Reduction r = reduce_by_ln2(at_most(a, EXP_HIGH + R(0.5)), ROUNDER + (BIAS - 2));
    const real rising = exponent_from(r.rounded);
    const real falling = direction * from_bits(greater((word) (2 * bits_of(R(0.25)) - bits_of(rising)), (word) 0));
    const real square = r.rest * r.rest;
    const real sinh_r = fma(r.rest * square, sinh_polynomial(square), r.rest);
    const real cosh_r_minus_1 = square * cosh_polynomial(square);
    const real sum = rising + falling;
    return 2 * (sum + fma(rising - falling, sinh_r, sum * cosh_r_minus_1));
}

EXPORT real F(sinh)(real x) {
    return pick(fabs(x) < NEGLIGIBLE, x, flip_sign(exponential_mean(fabs(x), -1), bits_of(x)));
}

EXPORT real F(cosh)(real x) {
    return exponential_mean(fabs(x), 1);
}

EXPORT real F(tanh)(real x) {
    // From 20 on, the result is 1.
    const Reduction r = reduce_by_ln2(2 * at_most(fabs(x), 20), ROUNDER + BIAS);
    const real scale = exponent_from(r.rounded);
    const real growth = fma(expm1_near_zero(r.rest), scale, scale - 1);
    return flip_sign(growth / (growth + 2), bits_of(x));
}

// From here on, the inverses of sinh and cosh are ln(2 x), and squaring x could overflow.
#define HYPERBOLIC_FAR (4 * INTEGRAL)

EXPORT real F(asinh)(real x) {
    const real a = fabs(x);
    const bool far = a > HYPERBOLIC_FAR;
    const real near = fma(a, a / (1 + sqrt(fma(a, a, R(1)))), a);
    return flip_sign(log1p_doubled(pick(far, a, near), pick(far, R(1), R(0))), bits_of(x));
}

EXPORT real F(acosh)(real x) {
    const real t = x - 1;
    const bool far = x > HYPERBOLIC_FAR;
    const real near = t + sqrt(fma(t, t, 2 * t));
    return pick(x < 1, NOT_A_NUMBER, log1p_doubled(pick(far, x, near), pick(far, R(1), R(0))));
}

EXPORT real F(atanh)(real x) {
    const real a = fabs(x);
    return flip_sign(R(0.5) * log1p_doubled(2 * (a / (1 - a)), -R(0)), bits_of(x));
}
