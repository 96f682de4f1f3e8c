// What the conversions between numbers and text share.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { NO_DIGIT = 36 };

static inline int digit_value(int c) {
    return c >= '0' && c <= '9' ? c - '0' : (c | ' ') >= 'a' && (c | ' ') <= 'z' ? (c | ' ') - 'a' + 10 : NO_DIGIT;
}

// No double, nor the middle between two, has more significant decimal digits than this.
enum { MOST_DIGITS = 776 };

// A natural number, the lowest limb first. Limbs of 16 bits keep products and dividends within a signed word.
enum { LIMB_BITS = 16, MOST_LIMBS = 256, LIMB_DIGITS = 4, LIMB_POWER = 10000 };

typedef struct {
    int count;
    uint16_t limbs[MOST_LIMBS];
} Natural;

static inline void multiply_add(Natural *number, int factor, int addend) {
    for (int i = 0; i < number->count; i++) {
        addend += number->limbs[i] * factor;
        number->limbs[i] = addend;
        addend >>= LIMB_BITS;
    }
    if (addend) number->limbs[number->count++] = addend;
}

// Gives the remainder.
static inline int divide(Natural *number, int divisor) {
    int rest = 0;
    for (int i = number->count - 1; i >= 0; i--) {
        rest = rest << LIMB_BITS | number->limbs[i];
        int quotient = rest / divisor;
        number->limbs[i] = quotient;
        rest -= quotient * divisor;
    }
    if (number->count > 0 && !number->limbs[number->count - 1]) number->count--;
    return rest;
}

static inline void shift_left(Natural *number, int bits) {
    int limbs = bits / LIMB_BITS;
    if (number->count == 0) return;
    for (int i = number->count + limbs - 1; i >= 0; i--) number->limbs[i] = i < limbs ? 0 : number->limbs[i - limbs];
    number->count += limbs;
    multiply_add(number, 1 << bits % LIMB_BITS, 0);
}

// A magnitude of 0.digits times ten to the power of the point. Digits past the count are zeros.
typedef struct {
    int count, point;
    char digits[MOST_DIGITS + 2 * LIMB_DIGITS];
} Decimal;

// Rounds a finite number, to nearest even, to so many digits: after the point if fixed, or else in all.
void __to_decimal(double value, bool fixed, int precision, Decimal *result);
