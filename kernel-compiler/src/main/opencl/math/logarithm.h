// Logarithms. Each splits its argument into 2^k and a mantissa near 1.

// ln(1 + f) - f + addend, for 1 + f between the square roots of 1/2 and 2.
INLINE real log1p_curve(real f, real addend) {
#if WIDTH == 32
    return fma(f * f, log1p_polynomial(f), addend);
#else
    // A polynomial in f would need twenty terms. This is 2 atanh s, written with 2 s = f - s f.
    const real s = f / (2 + f);
    const real square = s * s;
    return fma(s, fma(square, atanh_polynomial(square), -f), addend);
#endif
}

INLINE real log1p_near_zero(real f) {
    return log1p_curve(f, f);
}

INLINE real log_of(Split parts) {
    return fma(to_real(parts.exponent), LN2, log1p_near_zero(parts.mantissa - 1));
}

INLINE real log2_of(Split parts) {
    return fma(log1p_near_zero(parts.mantissa - 1), LOG2_E, to_real(parts.exponent));
}

INLINE real log10_of(Split parts) {
    // The second part of the constant makes powers of ten come out whole.
    const real k = to_real(parts.exponent);
    return fma(k, LOG10_2_1, fma(log1p_near_zero(parts.mantissa - 1), LOG10_E, k * LOG10_2_2));
}

// The logarithm of x, given what it is if x is positive and finite.
INLINE real with_log_edges(real x, real ordinary) {
    return pick(x > 0, pick(x == INF, x, ordinary), pick(x == 0, -INF, NOT_A_NUMBER));
}

EXPORT real F(log)(real x) {
    return with_log_edges(x, log_of(split(x, ROOT_HALF)));
}

EXPORT real F(log2)(real x) {
    return with_log_edges(x, log2_of(split(x, ROOT_HALF)));
}

EXPORT real F(log10)(real x) {
    return with_log_edges(x, log10_of(split(x, ROOT_HALF)));
}

// ln(1 + x) + doublings ln 2.
INLINE real log1p_doubled(real x, real doublings) {
    const real sum = 1 + x;
    const Split parts = split_normal(sum, ROOT_HALF);
    // The sum has lost low bits of x, so the mantissa is formed again: (1 + x) 2^-k - 1, with one rounding.
    const real scale = from_bits(bits_of(1) - ((uword) parts.exponent << FRACTION_BITS));
    const real f = pick(x < 2 * INTEGRAL, fma(x, scale, scale - 1), parts.mantissa - 1);
    const real k = to_real(parts.exponent) + doublings;
    return with_log_edges(sum, fma(k, LN2_1, f) + log1p_curve(f, k * LN2_2));
}

EXPORT real F(log1p)(real x) {
    return copysign(log1p_doubled(x, -R(0)), x);
}
