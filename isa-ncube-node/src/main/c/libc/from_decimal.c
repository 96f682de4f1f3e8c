// strtod and its kin, correctly rounded.
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "digits.h"

// Decimal orders of magnitude past which no double lies, and an exponent past which no text can bring one back.
enum { OVERFLOWS = 310, UNDERFLOWS = -330, LARGEST_EXPONENT = 100000000, GUARD_BITS = 64 };

// The digits times ten, or two, to the exponent. It is inexact if digits that are not zeros were dropped.
typedef struct {
    Natural digits;
    int digit_count, exponent;
    bool inexact;
} Number;

static const char *read_exponent(const char *at, int *exponent) {
    const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
    if (!isdigit(*digits)) return at;
    int value = 0;
    for (; isdigit(*digits); digits++)
        if (value < LARGEST_EXPONENT) value = 10 * value + *digits - '0';
    *exponent += at[1] == '-' ? -value : value;
    return digits;
}

// Null if there is no digit.
static const char *read_number(const char *at, int base, Number *number) {
    bool past_point = false, any = false;
    int step = base == 16 ? 4 : 1;
    for (;; at++) {
        int digit = digit_value(*at);
        if (*at == '.' && !past_point) {
            past_point = true;
            continue;
        }
        if (digit >= base) break;
        any = true;
        if (number->digit_count < MOST_DIGITS) {
            multiply_add(&number->digits, base, digit);
            number->digit_count += number->digits.count > 0;
            number->exponent -= past_point ? step : 0;
        } else {
            number->inexact |= digit != 0;
            number->exponent += past_point ? 0 : step;
        }
    }
    return !any ? NULL : tolower(*at) == (base == 16 ? 'p' : 'e') ? read_exponent(at, &number->exponent) : at;
}

// Turns a power of ten into a power of two.
static void to_binary(Number *number) {
    static const int powers[] = {1, 10, 100, 1000, LIMB_POWER};
    int tens = number->exponent;
    if (tens + number->digit_count > OVERFLOWS || tens + number->digit_count < UNDERFLOWS) {
        number->exponent = tens > 0 || tens + number->digit_count > 0 ? LARGEST_EXPONENT : -LARGEST_EXPONENT;
        return;
    }
    // Ten is less than 2^(10/3), so the quotient keeps its guard bits.
    int shift = tens < 0 ? GUARD_BITS + LIMB_BITS - tens * 10 / 3 - LIMB_BITS * number->digits.count : 0;
    number->exponent = shift > 0 ? -shift : 0;
    shift_left(&number->digits, -number->exponent);
    for (int left = abs(tens); left > 0; left -= LIMB_DIGITS) {
        int power = powers[left < LIMB_DIGITS ? left : LIMB_DIGITS];
        if (tens > 0)
            multiply_add(&number->digits, power, 0);
        else
            number->inexact |= divide(&number->digits, power) != 0;
    }
}

static int bit_at(const Natural *number, int index) {
    return index < LIMB_BITS * number->count && number->limbs[index / LIMB_BITS] >> index % LIMB_BITS & 1;
}

// To a format of so many bits, whose smallest number is two to the least exponent.
static double round_to(const Number *number, int precision, int least_exponent) {
    const Natural *digits = &number->digits;
    int length = LIMB_BITS * digits->count;
    while (!bit_at(digits, length - 1)) length--;
    int dropped = length > precision ? length - precision : 0;
    if (dropped < least_exponent - number->exponent) dropped = least_exponent - number->exponent;
    double kept = 0;
    for (int i = length - 1; i >= dropped; i--) kept += kept + bit_at(digits, i);
    if (dropped > 0 && bit_at(digits, dropped - 1)) {
        bool up = number->inexact || bit_at(digits, dropped);
        for (int i = 0; i < dropped - 1 && !up; i++) up = bit_at(digits, i);
        kept += up;
    }
    return ldexp(kept, number->exponent + dropped);
}

// With few digits and a small exponent, both are exact and one operation rounds once.
static bool is_easy(const Number *number, int precision) {
    return precision == DBL_MANT_DIG && number->digit_count <= DBL_DIG && abs(number->exponent) <= 22;
}

static double scale_easily(const Number *number) {
    double digits = 0, power = 1;
    for (int i = number->digits.count - 1; i >= 0; i--) digits = digits * (1 << LIMB_BITS) + number->digits.limbs[i];
    for (int i = abs(number->exponent); i > 0; i--) power *= 10;
    return number->exponent < 0 ? digits / power : digits * power;
}

static const char *read_magnitude(const char *at, int precision, int least_exponent, double *value) {
    if (tolower(*at) == 'i' || tolower(*at) == 'n') {
        *value = tolower(*at) == 'i' ? INFINITY : NAN;
        return !strncasecmp(at, "infinity", 8) ? at + 8 : strncasecmp(at, "inf", 3) && strncasecmp(at, "nan", 3) ? NULL : at + 3;
    }
    Number number;
    number.digits.count = number.digit_count = number.exponent = number.inexact = 0;
    bool hexadecimal = at[0] == '0' && tolower(at[1]) == 'x' && isxdigit(at[2] == '.' ? at[3] : at[2]);
    const char *end = hexadecimal ? read_number(at + 2, 16, &number) : read_number(at, 10, &number);
    if (number.digits.count == 0) {
        *value = 0;
    } else if (!hexadecimal && is_easy(&number, precision)) {
        *value = scale_easily(&number);
    } else {
        if (!hexadecimal) to_binary(&number);
        *value = round_to(&number, precision, least_exponent);
        if (*value == 0 || *value > (precision == DBL_MANT_DIG ? DBL_MAX : FLT_MAX)) errno = ERANGE;
    }
    return end;
}

static double parse(const char *text, char **end, int precision, int least_exponent) {
    const char *at = text;
    while (isspace(*at)) at++;
    double value;
    const char *after = read_magnitude(at + (*at == '-' || *at == '+'), precision, least_exponent, &value);
    if (end) *end = (char *)(after ? after : text);
    return !after ? 0 : *at == '-' ? -value : value;
}

double strtod(const char *text, char **end) { return parse(text, end, DBL_MANT_DIG, DBL_MIN_EXP - DBL_MANT_DIG); }

float strtof(const char *text, char **end) { return parse(text, end, FLT_MANT_DIG, FLT_MIN_EXP - FLT_MANT_DIG); }

double atof(const char *text) { return strtod(text, NULL); }
