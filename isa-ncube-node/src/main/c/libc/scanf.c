#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "digits.h"
#include "stream.h"

enum { LONGEST_NUMBER = 1024 };

// The input with its next character in hand, and the number that is being gathered from it.
typedef struct {
    FILE *file;
    int consumed, width, length;
    char number[LONGEST_NUMBER + 1];
} Input;

static int peek(Input *in) { return fgetc(in->file) == EOF ? EOF : (unsigned char)*--in->file->at; }

static char take(Input *in) {
    in->consumed++;
    in->width--;
    return *in->file->at++;
}

static void skip_space(Input *in) {
    while (isspace(peek(in))) take(in);
}

// Adds the next character to the number if it is one of some, in either case.
static bool accept(Input *in, const char *wanted) {
    int c = in->width > 0 && in->length < LONGEST_NUMBER ? peek(in) : EOF;
    if (c <= 0 || !strchr(wanted, tolower(c))) return false;
    in->number[in->length++] = take(in);
    return true;
}

static void accept_digits(Input *in, int base) {
    const char *digits = "fedcba9876543210";
    while (accept(in, digits + 16 - base)) continue;
}

static void gather_integer(Input *in, int base) {
    if (accept(in, "0")) base = (base == 0 || base == 16) && accept(in, "x") ? 16 : base ? base : 8;
    accept_digits(in, base ? base : 10);
}

static void gather_real(Input *in) {
    const char *word = tolower(peek(in)) == 'i' ? "infinity" : "nan";
    if (tolower(peek(in)) == *word) {
        while (*word && accept(in, (char[]){*word, '\0'})) word++;
        return;
    }
    int base = accept(in, "0") && accept(in, "x") ? 16 : 10;
    accept_digits(in, base);
    if (accept(in, ".")) accept_digits(in, base);
    if (accept(in, base == 16 ? "p" : "e")) {
        accept(in, "+-");
        accept_digits(in, 10);
    }
}

static bool scan_number(Input *in, char conversion, Length length, void *place) {
    bool real = strchr("aefg", conversion);
    int base = conversion == 'i' ? 0 : conversion == 'o' ? 8 : conversion == 'x' || conversion == 'p' ? 16 : 10;
    in->length = 0;
    accept(in, "+-");
    real ? gather_real(in) : gather_integer(in, base);
    in->number[in->length] = '\0';
    char *end;
    if (real) {
        double value = length == PLAIN ? strtof(in->number, &end) : strtod(in->number, &end);
        if (place && end > in->number) length == PLAIN ? (*(float *)place = value) : (*(double *)place = value);
    } else {
        long long value = strtoull(in->number, &end, base);
        if (place && end > in->number) store_integer(place, length, value);
    }
    return end > in->number;
}

// The set starts at its bracket, and ends before the closing one.
static bool is_in_set(int c, const char *set, const char *end) {
    bool inverted = *++set == '^', found = false;
    for (set += inverted; set < end; set++) {
        unsigned char first = *set, last = set[1] == '-' && set + 2 < end ? *(set += 2) : first;
        found |= c >= first && c <= last;
    }
    return found != inverted;
}

// Leaves the format at the last character of the conversion.
static bool scan_text(Input *in, const char **format, char *place) {
    const char *conversion = *format;
    if (*conversion == '[') {
        const char *first = conversion + 1 + (conversion[1] == '^');
        *format = *first ? strchr(first + 1, ']') : NULL;
        if (!*format) return false;
    }
    int length = 0;
    for (int c; in->width > 0 && (c = peek(in)) != EOF; length++) {
        if (*conversion == 's' ? isspace(c) : *conversion == '[' && !is_in_set(c, conversion, *format)) break;
        take(in);
        if (place) place[length] = c;
    }
    if (place && length > 0 && *conversion != 'c') place[length] = '\0';
    return length > 0;
}

int vfscanf(FILE *file, const char *format, va_list arguments) {
    Input in;
    in.file = file;
    in.consumed = in.width = 0;
    int assigned = 0;
    for (bool matches = true; matches && *format; format++) {
        if (isspace(*format)) {
            skip_space(&in);
            continue;
        }
        if (*format != '%' || *++format == '%') {
            if (*format == '%') skip_space(&in);
            if (peek(&in) != (unsigned char)*format) return peek(&in) == EOF && !assigned ? EOF : assigned;
            take(&in);
            continue;
        }
        void *place = *format == '*' ? (format++, NULL) : va_arg(arguments, void *);
        int width = read_count(&format);
        Length length = read_length(&format);
        if (*format == 'n') {
            if (place) store_integer(place, length, in.consumed);
            continue;
        }
        if (*format != 'c' && *format != '[') skip_space(&in);
        if (!*format || peek(&in) == EOF) return assigned ? assigned : EOF;
        in.width = width ? width : *format == 'c' ? 1 : INT_MAX;
        matches = strchr("cs[", *format) ? scan_text(&in, &format, place) : scan_number(&in, tolower(*format), length, place);
        assigned += matches && place;
    }
    return assigned;
}

int vscanf(const char *format, va_list arguments) { return vfscanf(stdin, format, arguments); }

int vsscanf(const char *text, const char *format, va_list arguments) {
    FILE file = {STRING, .readable = true, .buffer = (char *)text, .at = (char *)text, .end = strchr(text, '\0')};
    return vfscanf(&file, format, arguments);
}

int scanf(const char *format, ...) { RETURN_WITH_ARGUMENTS(vfscanf, stdin, format); }

int fscanf(FILE *file, const char *format, ...) { RETURN_WITH_ARGUMENTS(vfscanf, file, format); }

int sscanf(const char *text, const char *format, ...) { RETURN_WITH_ARGUMENTS(vsscanf, text, format); }
