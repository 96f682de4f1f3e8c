// The integer functions of stdlib.h.
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>

#include "digits.h"

int abs(int number) { return number < 0 ? -number : number; }

long labs(long number) { return abs(number); }

long long llabs(long long number) { return number < 0 ? -number : number; }

div_t div(int dividend, int divisor) { return (div_t){dividend / divisor, dividend % divisor}; }

ldiv_t ldiv(long dividend, long divisor) { return (ldiv_t){dividend / divisor, dividend % divisor}; }

// Past the greatest value, or for a type with a sign the least, it gives that and sets errno.
static unsigned long long parse(const char *text, char **end, int base, unsigned long long greatest, bool has_sign) {
    const char *at = text;
    while (isspace(*at)) at++;
    bool negative = *at == '-', overflows = false;
    at += negative || *at == '+';
    if ((base == 0 || base == 16) && at[0] == '0' && tolower(at[1]) == 'x' && isxdigit(at[2])) {
        at += 2;
        base = 16;
    }
    if (base == 0) base = *at == '0' ? 8 : 10;
    unsigned long long value = 0, limit = greatest + (has_sign && negative);
    const char *first = at;
    for (int digit; (digit = digit_value(*at)) < base && base <= NO_DIGIT; at++) {
        if (value >> 58 && value > (ULLONG_MAX - digit) / base) overflows = true;
        value = value * (unsigned)base + digit;
    }
    if (end) *end = (char *)(at == first ? text : at);
    if (overflows || value > limit) {
        errno = ERANGE;
        return limit;
    }
    return negative ? -value : value;
}

long strtol(const char *text, char **end, int base) { return parse(text, end, base, LONG_MAX, true); }

long long strtoll(const char *text, char **end, int base) { return parse(text, end, base, LLONG_MAX, true); }

unsigned long strtoul(const char *text, char **end, int base) { return parse(text, end, base, ULONG_MAX, false); }

unsigned long long strtoull(const char *text, char **end, int base) { return parse(text, end, base, ULLONG_MAX, false); }

int atoi(const char *text) { return strtoll(text, NULL, 10); }

long atol(const char *text) { return strtol(text, NULL, 10); }

long long atoll(const char *text) { return strtoll(text, NULL, 10); }
