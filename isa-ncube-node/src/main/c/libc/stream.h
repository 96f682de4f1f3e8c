#pragma once

#include <stdbool.h>
#include <stdio.h>

// The descriptor of a stream whose buffer is the caller's string.
enum { STRING = -1 };

// The buffer holds either input that lies between at and end, or output that lies before at and may grow to end.
struct __file {
    int descriptor, buffering;
    bool readable, writable, writing, ended, failed;
    char *buffer, *at, *end;
    FILE *next;
};

// Takes output. __finish_output then does what the buffering asks for.
bool __put(FILE *file, const char *bytes, size_t count);
bool __finish_output(FILE *file);

// The body of a function that passes on what follows its format.
#define RETURN_WITH_ARGUMENTS(function, ...)       \
    va_list arguments;                             \
    va_start(arguments, format);                   \
    int result = function(__VA_ARGS__, arguments); \
    va_end(arguments);                             \
    return result

// The length in a conversion of printf or scanf, as a difference from int or float.
typedef enum { CHAR = -2, SHORT, PLAIN, LONG, LONG_LONG } Length;

static inline Length read_length(const char **format) {
    for (Length length = PLAIN;; ++*format) {
        switch (**format) {
        case 'h': length--; break;
        case 'l': length++; break;
        case 'j': case 'q': case 'L': length = LONG_LONG; break;
        case 'z': case 't': break;
        default: return length;
        }
    }
}

static inline int read_count(const char **format) {
    int count = 0;
    while (**format >= '0' && **format <= '9') count = 10 * count + *(*format)++ - '0';
    return count;
}

static inline void store_integer(void *place, Length length, long long value) {
    if (length <= CHAR)
        *(char *)place = value;
    else if (length == SHORT)
        *(short *)place = value;
    else if (length < LONG_LONG)
        *(int *)place = value;
    else
        *(long long *)place = value;
}
