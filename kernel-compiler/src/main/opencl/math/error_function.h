// erf and erfc.

INLINE real erfc_of_magnitude(real magnitude) {
    // From the limit on, the result is zero.
    const real a = at_most(magnitude, BY_WIDTH(10.1f, 27.3));
    const real square = a * a;
    const Reduction r = reduce_by_ln2(-square, EXPONENT_ROUNDER);
    const real gaussian = exp_near_zero(r.rest - fma(a, a, -square));
    return times_power_of_two(gaussian * erfc_numerator(a) / erfc_denominator(a), r.rounded);
}

EXPORT real F(erfc)(real x) {
    const real tail = erfc_of_magnitude(fabs(x));
    return pick(x < 0, 2 - tail, tail);
}

EXPORT real F(erf)(real x) {
    const real a = fabs(x);
    const real square = a * a;
    const real central = a * (erf_numerator(square) / erf_denominator(square));
    // For a float, one ratio reaches to where the result is 1.
    return flip_sign(BY_WIDTH(pick(a > 3.85f, R(1), at_most(central, 1)), pick(a > 1, 1 - erfc_of_magnitude(a), central)),
                     bits_of(x));
}
