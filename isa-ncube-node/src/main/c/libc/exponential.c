// Exponentials and logarithms. The kernels' own rest on a fused multiply-add, which the node lacks, so they serve only
// at the edges of the range.
#include <math.h>
#include <stdbool.h>

#include "real.h"
#include "tables.h"

double exp_f64(double), exp2_f64(double), expm1_f64(double), log_f64(double), log2_f64(double), log10_f64(double);
double log1p_f64(double), pow_f64(double, double), sinh_f64(double), cosh_f64(double);

// No exponential of less than this leaves the normal range.
#define MODERATE 700

// With x = k ln 2 / 32 + r, this is 2^(k / 32) e^r. The head is from the table, and the tail is under 2% of it.
INLINE Sum exponential(double x, double tail) {
    double steps = nearest(x * (EXP_STEPS / M_LN2));
    int k = (int)steps;
    double r = (x - steps * (LN2_HEAD / EXP_STEPS)) + (tail - steps * (LN2_TAIL / EXP_STEPS));
    double series = r + r * r * (1. / 2 + r * (1. / 6 + r * (1. / 24 + r * (1. / 120 + r * (1. / 720 + r * (1. / 5040))))));
    const Sum *power = &EXP_TABLE[k & (EXP_STEPS - 1)];
    double scale = power_of_two(k >> EXP_STEP_BITS);
    return (Sum){power->head * scale, (power->tail + power->head * series) * scale};
}

INLINE double total(Sum sum) { return sum.head + sum.tail; }

double exp(double x) { return magnitude(x) < MODERATE ? total(exponential(x, 0)) : x < -750 ? 0 : exp_f64(x); }

double exp2(double x) {
    if (!(magnitude(x) < MODERATE)) return exp2_f64(x);
    Sum product = exact_product(x, LN2_HEAD);
    return total(exponential(product.head, product.tail + x * LN2_TAIL));
}

double expm1(double x) {
    if (!(magnitude(x) < MODERATE) || x == 0) return expm1_f64(x);
    Sum power = exponential(x, 0), less = exact_sum(power.head, -1);
    return less.head + (less.tail + power.tail);
}

double sinh(double x) {
    if (!(magnitude(x) < MODERATE)) return sinh_f64(x);
    double grown = expm1(magnitude(x));
    return __builtin_copysign((grown + grown / (grown + 1)) / 2, x);
}

double cosh(double x) {
    if (!(magnitude(x) < MODERATE)) return cosh_f64(x);
    double power = exp(magnitude(x));
    return (power + 1 / power) / 2;
}

double tanh(double x) {
    if (magnitude(x) > 20) return __builtin_copysign(1, x);
    double grown = expm1(2 * magnitude(x));
    return __builtin_copysign(grown / (grown + 2), x);
}

INLINE bool is_positive_normal(double x) { return x >= 0x1p-1022 && x < INFINITY; }

// With x = 2^k c (1 + q), where c is a multiple of 1/64 from 3/4 to 3/2, this is k ln 2 + ln c + ln (1 + q), to 68 bits.
INLINE Sum logarithm(double x) {
    int k = (int)((bits_of(x) >> 32) - (bits_of(0.75) >> 32)) >> (FRACTION_BITS - 32);
    double m = from_bits(bits_of(x) - ((uint64_t)k << FRACTION_BITS));
    double steps = nearest(m * LOG_STEPS), c = steps * (1. / LOG_STEPS), q = (m - c) / c;
    // Its square is exact, and so is its product with c.
    double head = halves(q).head, tail = (m - c - head * c) / c;
    double series = 1. / 3 - q * (1. / 4 - q * (1. / 5 - q * (1. / 6 - q * (1. / 7 - q * (1. / 8 - q * (1. / 9 - q / 10))))));
    const Sum *of_c = &LOG_TABLE[(int)steps - LOG_FIRST];
    Sum first = ordered_sum(k * LN2_HEAD + of_c->head, head), second = ordered_sum(first.head, head * head * -0.5);
    double small = q * q * q * series + tail * (1 - head) + (k * LN2_TAIL + of_c->tail);
    return ordered_sum(second.head, small + first.tail + second.tail);
}

double log(double x) { return is_positive_normal(x) ? logarithm(x).head : log_f64(x); }

INLINE double scaled(Sum value, Sum factor) {
    Sum product = exact_product(value.head, factor.head);
    return product.head + (product.tail + value.head * factor.tail + value.tail * factor.head);
}

double log2(double x) { return is_positive_normal(x) ? scaled(logarithm(x), LOG2_E) : log2_f64(x); }

double log10(double x) { return is_positive_normal(x) ? scaled(logarithm(x), LOG10_E) : log10_f64(x); }

double log1p(double x) {
    Sum sum = exact_sum(1, x);
    if (!is_positive_normal(sum.head) || x == 0) return log1p_f64(x);
    Sum result = logarithm(sum.head);
    return result.head + (result.tail + sum.tail / sum.head);
}

double pow(double x, double y) {
    bool whole = magnitude(y) < 0x1p31 && (int)y == y;
    if (x == 0 && y > 0 && !whole && y < 0x1p31) return 0;
    if (!is_positive_normal(whole ? magnitude(x) : x) || !(magnitude(y) < 0x1p900)) return pow_f64(x, y);
    Sum base = logarithm(magnitude(x)), product = exact_product(y, base.head);
    if (!(magnitude(product.head) < MODERATE)) return pow_f64(x, y);
    double result = total(exponential(product.head, product.tail + y * base.tail));
    return x < 0 && ((int)y & 1) ? -result : result;
}
