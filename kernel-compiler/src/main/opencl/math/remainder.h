// fmod, remainder and remquo, which are exact.

// remquo gives the quotient modulo this.
#define QUOTIENT_MODULUS 128
// A rounded quotient below 2^this is within one of the true one.
#define SHORT_QUOTIENT_BITS (FRACTION_BITS - 2)

typedef struct {
    real rest;
    int quotient; // only the low bits count
} Division;

// Divides magnitudes whose quotient is short. The rest is in [0, b).
INLINE Division divide_short(real a, real b, real ratio) {
    const real rounded = ratio + ROUNDER;
    const real rest = pick(b == INF, a, fma(ROUNDER - rounded, b, a));
    const bool overshot = rest < 0;
    return (Division) {pick(overshot, rest + b, rest), (int) bits_of(rounded) - overshot};
}

// a modulo QUOTIENT_MODULUS b, by long division with short quotients for digits. NaN if there is no remainder.
OUT_OF_LINE real F(__math_shorten_dividend)(real a, real b) {
    if (!(a < INF) || !(b > 0)) {
        return NOT_A_NUMBER;
    }
    const real modulus = QUOTIENT_MODULUS * b;
    while (a >= modulus) {
        const int gap = F(ilogb)(a) - F(ilogb)(modulus);
        const real divisor = F(ldexp)(modulus, greater(gap - (SHORT_QUOTIENT_BITS - 1), 0));
        a = divide_short(a, divisor, a / divisor).rest;
    }
    return a;
}

INLINE Division divide_toward_zero(real a, real b) {
    real ratio = a / b;
    if (!(ratio < R(1L << SHORT_QUOTIENT_BITS))) {
        a = F(__math_shorten_dividend)(a, b);
        ratio = a / b;
    }
    return divide_short(a, b, ratio);
}

INLINE Division divide_to_nearest(real a, real b) {
    const Division down = divide_toward_zero(a, b);
    const real twice = 2 * down.rest;
    const bool up = (twice > b) | ((twice == b) & (down.quotient & 1));
    return (Division) {pick(up, down.rest - b, down.rest), down.quotient + up};
}

EXPORT real F(fmod)(real x, real y) {
    return flip_sign(divide_toward_zero(fabs(x), fabs(y)).rest, bits_of(x));
}

EXPORT real F(remainder)(real x, real y) {
    return flip_sign(divide_to_nearest(fabs(x), fabs(y)).rest, bits_of(x));
}

EXPORT int F(remquo_quotient)(real x, real y) {
    const Division division = divide_to_nearest(fabs(x), fabs(y));
    const int low = pick(division.rest == division.rest, division.quotient & (QUOTIENT_MODULUS - 1), 0);
    return pick(has_sign_bit(x) != has_sign_bit(y), -low, low);
}
