// asin, acos, atan and atan2. Each is written once, for a unit of angle that is the radian or the half turn.

typedef struct {
    real per_radian;
    real right_angle;
} Unit;

#define RADIANS ((Unit) {1, PI / 2})
#define HALF_TURNS ((Unit) {INVERSE_PI, R(0.5)})

// asin a up to a = 1/2. Past that, half of acos a, which is asin of the square root of (1 - a) / 2.
INLINE real folded_asin(real a, bool steep, Unit unit) {
    const real square = pick(steep, fma(a, R(-0.5), R(0.5)), a * a);
    const real r = pick(steep, sqrt(square), a);
    return unit.per_radian * fma(r * square, asin_polynomial(square), r);
}

INLINE real arcsine(real x, Unit unit) {
    const bool steep = fabs(x) > R(0.5);
    const real angle = folded_asin(fabs(x), steep, unit);
    return flip_sign(pick(steep, fma(angle, R(-2), unit.right_angle), angle), bits_of(x));
}

INLINE real arccosine(real x, Unit unit) {
    const bool steep = fabs(x) > R(0.5);
    const real angle = flip_sign(folded_asin(fabs(x), steep, unit), bits_of(x));
    return pick(steep, fma(angle, R(2), pick(x < 0, 2 * unit.right_angle, R(0))), unit.right_angle - angle);
}

// The angle whose tangent is t, or 1 / t if it is steep, for t in [0, 1].
INLINE real first_quadrant_angle(real t, bool steep, Unit unit) {
    const real square = t * t;
    const real angle = unit.per_radian * fma(t * square, atan_polynomial(square), t);
    return pick(steep, unit.right_angle - angle, angle);
}

INLINE real arctangent(real x, Unit unit) {
    const real a = fabs(x);
    return flip_sign(first_quadrant_angle(pick(a > 1, 1 / a, a), a > 1, unit), bits_of(x));
}

INLINE real bearing(real y, real x, Unit unit) {
    const real rise = fabs(y);
    const real run = fabs(x);
    const bool steep = rise > run;
    const real angle = first_quadrant_angle(pick(steep, run, rise) / pick(steep, rise, run), steep, unit);
    // Two zeros or two infinities have no ratio.
    const real folded = pick(rise == run, pick(rise == 0, R(0), unit.right_angle / 2), angle);
    return flip_sign(pick(has_sign_bit(x), 2 * unit.right_angle - folded, folded), bits_of(y));
}

EXPORT real F(asin)(real x) {
    return arcsine(x, RADIANS);
}

EXPORT real F(asinpi)(real x) {
    return arcsine(x, HALF_TURNS);
}

EXPORT real F(acos)(real x) {
    return arccosine(x, RADIANS);
}

EXPORT real F(acospi)(real x) {
    return arccosine(x, HALF_TURNS);
}

EXPORT real F(atan)(real x) {
    return arctangent(x, RADIANS);
}

EXPORT real F(atanpi)(real x) {
    return arctangent(x, HALF_TURNS);
}

EXPORT real F(atan2)(real y, real x) {
    return bearing(y, x, RADIANS);
}

EXPORT real F(atan2pi)(real y, real x) {
    return bearing(y, x, HALF_TURNS);
}
