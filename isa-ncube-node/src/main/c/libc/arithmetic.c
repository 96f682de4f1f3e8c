// The IR's operations that the code generator leaves to calls. None of them may use the operation that it stands for.
#include <float.h>
#include <math.h>
#include <stdbool.h>

#include "real.h"

float __u_to_f64(uint64_t value) { return rounded_to_odd(exact_sum((uint32_t)(value >> 32) * 0x1p32, (uint32_t)value)); }

float __s_to_f64(int64_t value) { return rounded_to_odd(exact_sum((int32_t)(value >> 32) * 0x1p32, (uint32_t)value)); }

uint64_t __f_to_u64(double value) {
    if (!(value >= 1)) return 0;
    if (value >= 0x1p64) return UINT64_MAX;
    uint32_t high = (uint32_t)(value * 0x1p-32);
    return (uint64_t)high << 32 | (uint32_t)(value - high * 0x1p32);
}

int64_t __f_to_s64(double value) {
    if (magnitude(value) < 0x1p31) return (int32_t)value;
    if (magnitude(value) >= 0x1p63) return value < 0 ? INT64_MIN : INT64_MAX;
    return value < 0 ? -__f_to_u64(-value) : __f_to_u64(value);
}

uint64_t __f_to_u32(float value) { return __f_to_u64(value); }

int64_t __f_to_s32(float value) { return __f_to_s64(value); }

// Takes off multiples of the divisor that doubles estimate from below. Each turn gains over 30 bits.
INLINE uint64_t divide(uint64_t rest, uint64_t divisor, bool wants_rest) {
    if ((rest | divisor) >> 31 == 0 || divisor == 0)
        return wants_rest ? (int32_t)rest % (int32_t)divisor : (int32_t)rest / (int32_t)divisor;
    uint64_t total = 0;
    double inverse = (1 - 0x1p-50) / divisor;
    while (rest >= divisor) {
        double estimate = rest * inverse;
        uint64_t part = estimate < 0x1p31 ? (estimate < 1 ? 1 : (uint32_t)(int32_t)estimate) : __f_to_u64(estimate);
        rest -= part * divisor;
        total += part;
    }
    return wants_rest ? rest : total;
}

uint64_t __div_u64(uint64_t dividend, uint64_t divisor) { return divide(dividend, divisor, false); }

uint64_t __rem_u64(uint64_t dividend, uint64_t divisor) { return divide(dividend, divisor, true); }

INLINE uint64_t negated_if(bool condition, uint64_t value) { return condition ? -value : value; }

int64_t __div_s64(int64_t a, int64_t b) {
    return negated_if((a < 0) != (b < 0), __div_u64(negated_if(a < 0, a), negated_if(b < 0, b)));
}

int64_t __rem_s64(int64_t a, int64_t b) { return negated_if(a < 0, __rem_u64(negated_if(a < 0, a), negated_if(b < 0, b))); }

float __fma32(float a, float b, float c) { return rounded_to_odd(exact_sum((double)a * b, c)); }

// Boldo and Melquiond's method. The head is the result, and the tail has the sign of its error.
INLINE Sum fused(double a, double b, double c) {
    Sum product = exact_product(a, b), sum = exact_sum(c, product.head);
    return exact_sum(sum.head, rounded_to_odd(exact_sum(sum.tail, product.tail)));
}

static double fused_at_extremes(double a, double b, double c) {
    if (a == 0 || b == 0 || !isfinite(a) || !isfinite(b)) return a * b + c;
    if (c == 0 || !isfinite(c)) return c == 0 ? a * b : c;
    int scale, of_b, of_c;
    a = frexp(a, &scale);
    b = frexp(b, &of_b);
    scale += of_b;
    double addend = frexp(c, &of_c);
    // Further apart than this, the smaller part only breaks a tie.
    const int reach = 3 * DBL_MANT_DIG;
    if (of_c - scale > reach) return c;
    Sum sum = fused(a, b, addend * power_of_two(of_c - scale < -reach ? -reach : of_c - scale));
    double result = ldexp(sum.head, scale), lost = sum.head - ldexp(result, -scale);
    // A subnormal result is rounded twice, which goes wrong only at what looks like a tie.
    bool tie = magnitude(lost) == ldexp(DBL_TRUE_MIN, -scale - 1);
    return tie && sum.tail != 0 && (lost > 0) == (sum.tail > 0) ? result + copysign(DBL_TRUE_MIN, lost) : result;
}

double __fma64(double a, double b, double c) {
    double product = magnitude(a * b);
    bool safe = product > 0x1p-900 && product + magnitude(a) + magnitude(b) + magnitude(c) < 0x1p900;
    return safe ? fused(a, b, c).head : fused_at_extremes(a, b, c);
}

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00, HALF_FRACTION_BITS = 10, HALF_BIAS = 15 };

float __half_to_f(int half) {
    int bits = half & (HALF_SIGN - 1), field = bits >> HALF_FRACTION_BITS, exponent = field ? field : 1;
    double size = bits >= HALF_INFINITY ? (bits == HALF_INFINITY ? INFINITY : NAN)
                                        : (bits - ((exponent - 1) << HALF_FRACTION_BITS))
                                              * power_of_two(exponent - HALF_BIAS - HALF_FRACTION_BITS);
    return half & HALF_SIGN ? -size : size;
}

int __f_to_half(float value) {
    int sign = signbit(value) ? HALF_SIGN : 0, exponent = exponent_field(value) - BIAS + HALF_BIAS;
    if (!(magnitude(value) < 0x1p16)) return sign | (isnan(value) ? HALF_NAN : HALF_INFINITY);
    if (exponent < 1) exponent = 1;
    int units = (int)nearest(magnitude(value) * power_of_two(HALF_BIAS + HALF_FRACTION_BITS - exponent));
    return sign | (units + ((exponent - 1) << HALF_FRACTION_BITS));
}
