// The bits of a double, and arithmetic in twice its precision.
#pragma once

#include <stdint.h>

enum { FRACTION_BITS = 52, BIAS = 1023, TOP_EXPONENT = 0x7ff };
#define FRACTION_MASK ((1ull << FRACTION_BITS) - 1)

#define INLINE static inline __attribute__((always_inline))

typedef union {
    double real;
    uint64_t bits;
} Double;

INLINE uint64_t bits_of(double value) { return (Double){value}.bits; }

INLINE double from_bits(uint64_t bits) { return (Double){.bits = bits}.real; }

INLINE int exponent_field(double value) { return bits_of(value) >> FRACTION_BITS & TOP_EXPONENT; }

INLINE double power_of_two(int exponent) { return from_bits((uint64_t)(exponent + BIAS) << FRACTION_BITS); }

INLINE double magnitude(double value) { return __builtin_fabs(value); }

// The nearest whole number to one of less than 2^51.
INLINE double nearest(double value) { return value + 0x1.8p52 - 0x1.8p52; }

// A number as the sum of a double and a much smaller one.
typedef struct {
    double head, tail;
} Sum;

// Exact if the first is zero or has the greater exponent.
INLINE Sum ordered_sum(double a, double b) {
    double head = a + b;
    return (Sum){head, a - head + b};
}

INLINE Sum exact_sum(double a, double b) {
    double head = a + b, from_b = head - a;
    return (Sum){head, (a - (head - from_b)) + (b - from_b)};
}

// Two parts of 26 bits, whose products are exact (Veltkamp).
INLINE Sum halves(double a) {
    double scaled = a * (0x1p27 + 1), head = scaled - (scaled - a);
    return (Sum){head, a - head};
}

// Exact unless something overflows or underflows (Dekker).
INLINE Sum exact_product(double a, double b) {
    Sum x = halves(a), y = halves(b);
    double head = a * b;
    return (Sum){head, x.head * y.head - head + x.head * y.tail + x.tail * y.head + x.tail * y.tail};
}

INLINE Sum quotient(Sum a, Sum b) {
    double head = a.head / b.head;
    Sum back = exact_product(head, b.head);
    return (Sum){head, (a.head - back.head - back.tail + a.tail - head * b.tail) / b.head};
}

// An inexact sum gets an odd last bit, so that rounding it again to fewer bits rounds only once.
INLINE double rounded_to_odd(Sum sum) {
    uint64_t bits = bits_of(sum.head);
    if (!(magnitude(sum.tail) > 0) || (bits & 1)) return sum.head;
    return from_bits((sum.tail > 0) == (sum.head > 0) ? bits + 1 : bits - 1);
}
