#include <string.h>

#include "digits.h"
#include "real.h"

static void put_limb_digits(char *digits, int value) {
    for (int i = LIMB_DIGITS - 1; i >= 0; i--, value /= 10) digits[i] = '0' + value % 10;
}

static void drop_leading_zeros(Decimal *result) {
    int zeros = 0;
    while (zeros < result->count && result->digits[zeros] == '0') zeros++;
    result->count -= zeros;
    result->point -= zeros;
    if (zeros) memmove(result->digits, result->digits + zeros, result->count);
}

static void round_at(Decimal *result, int kept, bool goes_on) {
    char *digits = result->digits;
    if (kept < result->count) {
        for (int i = kept + 1; i < result->count && kept >= 0; i++) goes_on |= digits[i] != '0';
        bool up = kept >= 0 && digits[kept] + (goes_on || (kept > 0 && digits[kept - 1] % 2)) > '5';
        while (up && kept > 0 && digits[kept - 1] == '9') kept--;
        if (up && kept == 0) {
            digits[kept++] = '0';
            result->point++;
        }
        if (up) digits[kept - 1]++;
        result->count = kept > 0 ? kept : 0;
    }
    while (result->count > 0 && digits[result->count - 1] == '0') result->count--;
    if (result->count == 0) result->point = 1;
}

// Splits a magnitude at its point. The fraction's limbs are all counted, even leading zeros.
static void split(double value, Natural *whole, Natural *fraction) {
    int field = exponent_field(value), exponent = (field ? field : 1) - BIAS - FRACTION_BITS;
    whole->count = 0;
    for (uint64_t rest = (bits_of(value) & FRACTION_MASK) | (field ? FRACTION_MASK + 1 : 0); rest; rest >>= LIMB_BITS)
        whole->limbs[whole->count++] = rest;
    fraction->count = exponent < 0 ? (LIMB_BITS - 1 - exponent) / LIMB_BITS : 0;
    shift_left(whole, exponent + LIMB_BITS * fraction->count);
    for (int i = 0; i < fraction->count; i++) fraction->limbs[i] = i < whole->count ? whole->limbs[i] : 0;
    whole->count = whole->count > fraction->count ? whole->count - fraction->count : 0;
    for (int i = 0; i < whole->count; i++) whole->limbs[i] = whole->limbs[i + fraction->count];
}

static bool is_zero(const Natural *number) {
    for (int i = 0; i < number->count; i++)
        if (number->limbs[i]) return false;
    return true;
}

void __to_decimal(double value, bool fixed, int precision, Decimal *result) {
    Natural whole, fraction;
    split(value, &whole, &fraction);
    char *end = result->digits + sizeof result->digits, *first = end;
    while (whole.count > 0) put_limb_digits(first -= LIMB_DIGITS, divide(&whole, LIMB_POWER));
    result->point = result->count = end - first;
    memmove(result->digits, first, result->count);
    drop_leading_zeros(result);
    for (int limbs = fraction.count; result->count <= precision + (fixed ? result->point : 0) && !is_zero(&fraction);) {
        fraction.limbs[limbs] = 0;
        multiply_add(&fraction, LIMB_POWER, 0);
        fraction.count = limbs;
        put_limb_digits(result->digits + result->count, fraction.limbs[limbs]);
        result->count += LIMB_DIGITS;
        drop_leading_zeros(result);
    }
    round_at(result, precision + (fixed ? result->point : 0), !is_zero(&fraction));
}
