// Exact functions of a number's exponent and bits.

EXPORT real F(frexp)(real x) {
    return pick(is_finite_nonzero(x), flip_sign(split(fabs(x), R(0.5)).mantissa, bits_of(x)), x);
}

EXPORT int F(frexp_exponent)(real x) {
    return pick(is_finite_nonzero(x), (int) split(fabs(x), R(0.5)).exponent, 0);
}

EXPORT int F(ilogb)(real x) {
    return pick(is_finite_nonzero(x), (int) split(fabs(x), 1).exponent, pick(x == 0, INT_MIN, INT_MAX));
}

EXPORT real F(logb)(real x) {
    return pick(is_finite_nonzero(x), to_real(split(fabs(x), 1).exponent), pick(x == 0, -INF, fabs(x)));
}

EXPORT real F(ldexp)(real x, int n) {
    const Split parts = split(fabs(x), 1);
    // Both limits are far past where the result has become zero or infinite.
    const word wanted = parts.exponent + lesser(greater(n, -4 * BIAS), 4 * BIAS);
    const word exponent = lesser(greater(wanted, (word) (-3 * BIAS / 2)), (word) (3 * BIAS / 2));
    const real scaled = times_power_of_two(parts.mantissa, from_bits(bits_of(EXPONENT_ROUNDER) + exponent));
    return pick(is_finite_nonzero(x), flip_sign(scaled, bits_of(x)), x);
}

EXPORT real F(nextafter)(real x, real y) {
    const bool outward = (x < y) == (x > 0);
    const uword neighbour = bits_of(x) + pick(outward, (uword) 1, (uword) -1);
    const real next = from_bits(pick(x == 0, (bits_of(y) & SIGN_BIT) | 1, neighbour));
    return pick((x < y) | (x > y), next, pick(x == y, y, x + y));
}
