// Powers and roots. x^y is e^(y ln x), where y magnifies the error of the logarithm, which is therefore kept long.

typedef struct {
    real head;
    real tail; // up to a hundredth of the head
    real value; // their rounded sum, or the logarithm of zero, infinity or NaN
} LongLog;

// The logarithm of a magnitude, as k ln 2 + 2 atanh s, with several bits more than a real holds.
INLINE LongLog long_log(real a) {
    const Split parts = split(a, ROOT_HALF);
    const real k = to_real(parts.exponent);
    const real f = parts.mantissa - 1;
    const real inverse = 1 / (parts.mantissa + 1);
    const real s = f * inverse;
    const real s_error = fma(-s, f, fma(s, R(-2), f)) * inverse;
    const real square = s * s;

    const real whole = k * LN2_1;
    const real linear = fma(s, R(2), whole);
    const real linear_error = fma(s, R(2), whole - linear);
    const real small = fma(s_error, fma(square, R(2), R(2)), fma(k, LN2_2, linear_error));
    const real cube = s * square;
#if WIDTH == 32
    const real head = linear;
    const real tail = fma(cube, atanh_polynomial(square), small);
#else
    // A double's larger exponents magnify errors eight times more, so the cubic term is kept long too.
    const real cube_error = fma(s, fma(s, s, -square), fma(s, square, -cube));
    const real head = fma(cube, TWO_THIRDS_1, linear);
    const real head_error = fma(cube_error, TWO_THIRDS_1, fma(cube, TWO_THIRDS_1, linear - head));
    const real tail = fma(cube, fma(square, long_atanh_polynomial(square), TWO_THIRDS_2), small + head_error);
#endif
    return (LongLog) {head, tail, pick(a == 0, -INF, pick(a < INF, head + tail, a))};
}

// e^(y log + correction), for a tiny correction. It is NaN where the product is.
INLINE real exp_of_product(real y, LongLog log, real correction) {
    const real product = y * log.value;
    const real rounded = fma(product, LOG2_E, EXPONENT_ROUNDER);
    const real k = rounded - EXPONENT_ROUNDER;
    const real rest = fma(y, log.head, k * -LN2_1) + (fma(y, log.tail, k * -LN2_2) + correction);
    // The more exact of the two polynomials, so that small whole powers tend to come out whole.
    const real power = times_power_of_two(1 + expm1_near_zero(rest), rounded);
    return pick(product > EXP_HIGH, INF, pick(product < EXP_LOW, R(0), power));
}

EXPORT real F(pow)(real x, real y) {
    const real a = fabs(x);
    const Rounding exponent = round_magnitude(fabs(y));
    const bool fractional = fabs(exponent.fraction) > 0;
    const real magnitude = exp_of_product(y, long_log(a), -R(0));
    const bool unit = (y == 0) | (x == 1) | ((a == 1) & (fabs(y) == INF));
    const real power = flip_sign(pick(unit, R(1), magnitude), bits_of(x) & pick(fractional, (uword) 0, exponent.parity));
    return pick(fractional & (x < 0) & (x > -INF), NOT_A_NUMBER, power);
}

EXPORT real F(powr)(real x, real y) {
    return pick(x < 0, NOT_A_NUMBER, exp_of_product(y, long_log(fabs(x)), -R(0)));
}

// The sign of x^n, in the top bit.
INLINE uword sign_of_power(real x, int n) {
    return bits_of(x) & ((uword) n << (WIDTH - 1));
}

EXPORT real F(pown)(real x, int n) {
    const real y = n;
    const LongLog log = long_log(fabs(x));
    // A float cannot hold every int, but it can hold these two parts.
    const real correction = BY_WIDTH((R(n & ~255) - y + R(n & 255)) * log.value, -0.0);
    return pick(n == 0, R(1), flip_sign(exp_of_product(y, log, correction), sign_of_power(x, n)));
}

EXPORT real F(rootn)(real x, int n) {
    const real y = 1 / R(n);
    const LongLog log = long_log(fabs(x));
    const real root = exp_of_product(y, log, fma(-y, R(n), R(1)) * y * log.value);
    return pick((n == 0) | ((x < 0) & !(n & 1)), NOT_A_NUMBER, flip_sign(root, sign_of_power(x, n)));
}

EXPORT real F(cbrt)(real x) {
    // |x| = mantissa 2^j 2^(3 k), where j is -1, 0 or 1. The parabolas in j give 2^j and its cube root.
    const Split parts = split(fabs(x), ROOT_HALF);
    const real exponent = to_real(parts.exponent);
    const real rounded = fma(exponent, 1 / R(3), ROUNDER + BIAS);
    const real j = fma(rounded - (ROUNDER + BIAS), R(-3), exponent);
    const real cube = parts.mantissa * fma(j, fma(j, R(0.25), R(0.75)), R(1));
    const real guess = cbrt_polynomial(parts.mantissa) * fma(j, fma(j, CBRT2_EVEN, CBRT2_ODD), R(1));
    const real square = guess * guess;
    const real root = guess - fma(square, guess, -cube) / (3 * square);
    return pick(is_finite_nonzero(x), flip_sign(root * exponent_from(rounded), bits_of(x)), x);
}

EXPORT real F(hypot)(real x, real y) {
    // Outside these bounds the squares could overflow or lose bits, so the arguments are scaled.
    const real bound = BY_WIDTH(0x1p40f, 0x1p400);
    const real step = BY_WIDTH(0x1p90f, 0x1p600);
    const real size = fabs(x) + fabs(y);
    const real scale = pick(size > bound, 1 / step, pick(size < 1 / bound, step, R(1)));
    const real a = x * scale;
    const real b = y * scale;
    const real length = sqrt(fma(a, a, b * b)) * from_bits(2 * bits_of(1) - bits_of(scale));
    return pick((fabs(x) == INF) | (fabs(y) == INF), INF, length);
}
