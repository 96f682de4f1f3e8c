// tgamma and lgamma, in double precision. They are rare, so the single-precision ones just round these.

// From here on Stirling's series serves. Smaller arguments step down to the neighbourhood of 2.
#define STIRLING_START 16

typedef struct {
    double argument;
    double product;
} Descent;

// a! = product argument!, with the argument below 3/2. Leaves alone what Stirling's series covers.
INLINE Descent descend(double a) {
    Descent descent = {a, 1};
    while (descent.argument >= 1.5 && a < STIRLING_START) {
        descent.product *= descent.argument;
        descent.argument -= 1;
    }
    return descent;
}

// ln gamma(2 + t), for |t| <= 1/2.
INLINE double lgamma_near_two(double t) {
    return t * lgamma_numerator(t) / lgamma_denominator(t);
}

INLINE double stirling_correction(double a) {
    const double inverse = 1 / a;
    return inverse * stirling_polynomial(inverse * inverse);
}

INLINE double small_factorial(double a) {
    const Descent descent = descend(a);
    const bool low = a < 0.5;
    const double product = descent.product * exp_f64(lgamma_near_two(pick(low, a, descent.argument - 1)));
    return pick(low, product / (1 + a), product);
}

// Factorials overflow before their reciprocals have become zero, so large ones are held divided by 2^this.
#define FACTORIAL_SHIFT 160

INLINE double shifted_large_factorial(double a) {
    // a ln a - a, as the rounded value and what the rounding lost.
    const LongLog log = long_log(a);
    const double exponent = a * (log.value - 1);
    const double lost = fma(a, log.tail, fma(a, log.head - 1, -exponent));
    const Reduction r = reduce_by_ln2(exponent, EXPONENT_ROUNDER - FACTORIAL_SHIFT);
    const double rest = 1 + expm1_near_zero(r.rest);
    return times_power_of_two(fma(rest, expm1_near_zero(lost + stirling_correction(a)), rest), r.rounded)
            * (ROOT_TWO_PI * sqrt(a));
}

EXPORT double tgamma_f64(double x) {
    // From the limit on, the result is infinite or zero.
    const double a = at_most(fabs(x), 190);
    const bool large = a >= STIRLING_START;
    const double factorial = pick(large, shifted_large_factorial(a), small_factorial(a));
    const double scale = pick(large, from_bits((ulong) (BIAS + FACTORIAL_SHIFT) << FRACTION_BITS), 1.0);
    const double sine = sinpi_f64(x);
    const double reflected = pick(sine == 0, NOT_A_NUMBER, PI / (sine * factorial) / scale);
    return pick(x < 0, reflected, factorial / copysign(a, x) * scale);
}

INLINE double lgamma_of_magnitude(double a) {
    const bool large = a >= STIRLING_START;
    const Descent descent = descend(a - 1);
    const double t = pick(a < 0.5, a, pick(a < 1.5, a - 1, descent.argument - 1));
    const double factor = pick(a < 0.5, fma(a, a, a), pick((a < 1.5) | large, a, descent.product));
    const double log = log_f64(factor);
    const double stirling = fma(a - 0.5, log - 1, stirling_correction(a) + (LN_ROOT_TWO_PI - 0.5));
    return pick(large, stirling, lgamma_near_two(t) + pick(a < 1.5, -log, log));
}

EXPORT double lgamma_f64(double x) {
    const double a = fabs(x);
    const double direct = lgamma_of_magnitude(a);
    // The reflection formula. Close to zero it is -ln |x| on both sides, and the product would underflow.
    const double reflected = -log_f64(fabs(sinpi_f64(a)) * INVERSE_PI * a) - direct;
    return pick(x <= -INTEGRAL, INF, pick(x < -NEGLIGIBLE, reflected, direct));
}

// Zero at the poles, as OpenCL asks.
EXPORT int lgamma_sign_f64(double x) {
    const double sine = sinpi_f64(x);
    return pick(x > 0, 1, (sine > 0) - (sine < 0));
}

EXPORT float tgamma_f32(float x) {
    return (float) tgamma_f64(x);
}

EXPORT float lgamma_f32(float x) {
    return (float) lgamma_f64(x);
}

EXPORT int lgamma_sign_f32(float x) {
    return lgamma_sign_f64(x);
}
