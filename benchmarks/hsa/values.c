#include "vectors.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

const char *next_word(char **line) {
    static const char space[] = " \t\r\n";
    char *word = *line + strspn(*line, space);
    *line = word + strcspn(word, space);
    if (**line)
        *(*line)++ = '\0';
    return word;
}

static unsigned digit(char c) { return (c & 15) + (c > '9' ? 9 : 0); }

size_t unhex(const char *word, unsigned char *bytes) {
    size_t size = strlen(word) / 2;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)(digit(word[2 * i]) << 4 | digit(word[2 * i + 1]));
    return size;
}

static double real(uint64_t bits, size_t size) {
    int fraction_bits = size == 2 ? 10 : size == 4 ? 23 : 52;
    int top = (1 << (8 * (int)size - 1 - fraction_bits)) - 1;
    int exponent = (int)(bits >> fraction_bits) & top;
    uint64_t fraction = bits & ((UINT64_C(1) << fraction_bits) - 1);
    double magnitude = exponent == top ? fraction ? NAN : INFINITY
                                       : ldexp((double)(fraction | (uint64_t)(exponent > 0) << fraction_bits),
                                               (exponent > 0 ? exponent : 1) - top / 2 - fraction_bits);
    return copysign(magnitude, bits >> (8 * size - 1) ? -1 : 1);
}

bool agrees(const char *type, const char *method, const unsigned char *expected, const unsigned char *actual,
            size_t size) {
    if (memcmp(expected, actual, size) == 0 || type[0] != 'f' || size > sizeof(uint64_t))
        return memcmp(expected, actual, size) == 0;
    uint64_t want = 0, got = 0;
    memcpy(&want, expected, size);
    memcpy(&got, actual, size);
    double x = real(want, size), y = real(got, size), tolerance = 0.5;
    bool absolute = sscanf(method, "[absf=%lf", &tolerance) == 1;
    if (isnan(x) || isnan(y))
        return isnan(x) && isnan(y) && (!absolute || !signbit(x) == !signbit(y));
    if (isinf(x) || isinf(y))
        return false;
    if (absolute)
        return fabs(x - y) <= tolerance;
    if (sscanf(method, "[relf=%lf", &tolerance) == 1)
        return fabs(x == 0 ? 2 * y : (x - y) / x) <= tolerance;
    sscanf(method, "[ulps=%lf", &tolerance);
    return (x == y ? 1 : (double)(want > got ? want - got : got - want)) <= tolerance;
}
