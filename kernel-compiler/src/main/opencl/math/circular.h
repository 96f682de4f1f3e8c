// sin, cos and tan, of radians and of half turns.

// Below this, three parts of pi reduce an angle well enough. Above it, the slow paths take over.
#define MODERATE_ANGLE BY_WIDTH(0x1p19f, 0x1p45)

// For |r| up to a little over pi / 2. A NaN is lost.
INLINE real sin_near_zero(real r) {
    const real square = r * r;
    const uword bits = bits_of(r * fma(square, sin_polynomial(square), R(1)));
    // Rounding may pass 1, which would break a following acos. The signed minimum limits positive numbers, and the
    // unsigned one negative numbers.
    return from_bits(lesser((uword) lesser((word) bits, (word) bits_of(1)), bits_of(-1)));
}

// tan r, or 1 / tan r, for |r| up to a little over pi / 4.
INLINE real tan_near_zero(real r, bool invert) {
    const real square = r * r;
    const real rise = r * tan_numerator(square);
    const real run = tan_denominator(square);
    return pick(invert, run, rise) / pick(invert, rise, run);
}

// tan(r + k pi / 2), given the parity of k.
INLINE real tan_in_quadrant(real r, uword parity) {
    return tan_near_zero(flip_sign(r, parity), parity != 0);
}

// x - k unit pi. The first product is exact, and all three are -0 when k is 0, which keeps the sign of a zero.
INLINE real minus_multiple_of_pi(real x, real k, real unit) {
    return fma(k, unit * -PI_3, fma(k, unit * -PI_2, fma(k, unit * -PI_1, x)));
}

INLINE real moderate_sin(real x) {
    const real rounded = fma(x, INVERSE_PI, ROUNDER);
    return sin_near_zero(flip_sign(minus_multiple_of_pi(x, rounded - ROUNDER, 1), parity_of(rounded)));
}

INLINE real moderate_cos(real x) {
    const real a = fabs(x);
    const real rounded = fma(a, INVERSE_PI, R(0.5)) + ROUNDER;
    return sin_near_zero(flip_sign(minus_multiple_of_pi(a, rounded - ROUNDER - R(0.5), 1), parity_of(rounded)));
}

INLINE real moderate_tan(real x) {
    const real rounded = fma(x, 2 * INVERSE_PI, ROUNDER);
    return tan_in_quadrant(minus_multiple_of_pi(x, rounded - ROUNDER, R(0.5)), parity_of(rounded));
}

#include "huge_angle.h"

EXPORT real F(sin)(real x) {
    real result = moderate_sin(x);
    if (!(fabs(x) < MODERATE_ANGLE)) {
        result = F(__math_huge_sin)(x, 0);
    }
    return result;
}

EXPORT real F(cos)(real x) {
    real result = moderate_cos(x);
    if (!(fabs(x) < MODERATE_ANGLE)) {
        result = F(__math_huge_sin)(fabs(x), 1);
    }
    return result;
}

EXPORT real F(tan)(real x) {
    real result = moderate_tan(x);
    if (!(fabs(x) < MODERATE_ANGLE)) {
        result = F(__math_huge_tan)(x);
    }
    return result;
}

// sin(pi t) for t in [0, 1/2], or NaN.
INLINE real sin_of_half_turns(real t) {
    return fma(t, R(0), sin_near_zero(PI * t));
}

EXPORT real F(sinpi)(real x) {
    const Rounding r = round_magnitude(fabs(x));
    const uword sign = pick(r.fraction == 0, (uword) 0, r.parity ^ bits_of(r.fraction));
    return flip_sign(sin_of_half_turns(fabs(r.fraction)), sign ^ bits_of(x));
}

EXPORT real F(cospi)(real x) {
    const Rounding r = round_magnitude(fabs(x));
    // Ties round to even, so the zeros are all positive.
    return flip_sign(sin_of_half_turns(R(0.5) - fabs(r.fraction)), r.parity);
}

EXPORT real F(tanpi)(real x) {
    const Rounding r = round_magnitude(fabs(x));
    const real t = fabs(r.fraction);
    const bool steep = t > R(0.25);
    const real slope = pick(t == R(0.25), R(1), tan_near_zero(PI * pick(steep, R(0.5) - t, t), steep));
    return flip_sign(slope, pick(t == 0, r.parity, bits_of(r.fraction)) ^ bits_of(x));
}
