#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "digits.h"
#include "real.h"
#include "stream.h"

enum { UNSET = -1, DEFAULT_PRECISION = 6, HEX_DIGITS = FRACTION_BITS / 4 };

// One conversion, and the output so far.
typedef struct {
    FILE *file;
    int count;
    bool failed;
    bool to_left, zeros, alternative;
    const char *plus;
    int width, precision;
    char conversion;
} Field;

static void put(Field *field, const char *bytes, int count) {
    if (count <= 0) return;
    field->failed |= !__put(field->file, bytes, count);
    field->count += count;
}

static void pad(Field *field, bool zeros, int count) {
    const int most = 16;
    for (; count > 0; count -= most) put(field, zeros ? "0000000000000000" : "                ", count < most ? count : most);
}

// Writes what comes before a body of some length, and leaves as the width what is to come after it.
static void begin(Field *field, const char *prefix, int length) {
    int prefix_length = strlen(prefix), spare = field->width - prefix_length - length;
    pad(field, false, field->to_left || field->zeros ? 0 : spare);
    put(field, prefix, prefix_length);
    pad(field, true, field->zeros && !field->to_left ? spare : 0);
    field->width = field->to_left ? spare : 0;
}

static void put_text(Field *field, const char *prefix, const char *text, int length) {
    field->zeros = false;
    begin(field, prefix, length);
    put(field, text, length);
}

// Writes backward from the end, and gives the start. Zero has no digits.
static char *digits_of(unsigned long long value, int base, bool upper, char *end) {
    const char *digits = upper ? "0123456789ABCDEF" : "0123456789abcdef";
    for (; value > INT_MAX; value /= base) *--end = digits[value % base];
    for (int rest = value; rest; rest /= base) *--end = digits[rest % base];
    return end;
}

static void put_integer(Field *field, unsigned long long value, const char *prefix) {
    char conversion = field->conversion, text[sizeof "1777777777777777777777"], *end = text + sizeof text;
    int base = conversion == 'o' ? 8 : tolower(conversion) == 'x' ? 16 : 10;
    int length = end - digits_of(value, base, conversion == 'X', end);
    int zeros = (field->precision == UNSET ? 1 : field->precision) - length;
    if (zeros <= 0) zeros = field->alternative && base == 8;
    if (field->alternative && base == 16 && value) prefix = conversion == 'X' ? "0X" : "0x";
    field->zeros &= field->precision == UNSET;
    begin(field, prefix, zeros + length);
    pad(field, true, zeros);
    put(field, end - length, length);
}

// Digits from a position on, with zeros for those that the number does not have.
static void put_digits(Field *field, const Decimal *number, int from, int count) {
    int before = from >= 0 ? 0 : -from < count ? -from : count, own = number->count - (from + before);
    own = own < 0 ? 0 : own < count - before ? own : count - before;
    pad(field, true, before);
    put(field, number->digits + from + before, own);
    pad(field, true, count - before - own);
}

// Writes the digits with a point at a position, and then the exponent if there is a letter for one.
static void put_real(Field *field, const char *sign, const Decimal *number, int point, char letter, int exponent) {
    char text[sizeof "e+1000"], *end = text + sizeof text, *suffix = end;
    if (letter) {
        suffix = digits_of(exponent < 0 ? -exponent : exponent, 10, false, end);
        while (end - suffix < (tolower(letter) == 'e' ? 2 : 1)) *--suffix = '0';
        *--suffix = exponent < 0 ? '-' : '+';
        *--suffix = letter;
    }
    int whole = point > 0 ? point : 1, dots = field->precision > 0 || field->alternative;
    begin(field, sign, whole + dots + field->precision + (end - suffix));
    put_digits(field, number, point - whole, whole);
    put(field, ".", dots);
    put_digits(field, number, point, field->precision);
    put(field, suffix, end - suffix);
}

static void put_decimal(Field *field, const char *sign, double value) {
    char style = tolower(field->conversion);
    if (field->precision == UNSET) field->precision = DEFAULT_PRECISION;
    if (style == 'g' && field->precision == 0) field->precision = 1;
    Decimal number;
    __to_decimal(value, style == 'f', field->precision + (style == 'e'), &number);
    if (style == 'g') {
        style = number.point > -4 && number.point <= field->precision ? 'f' : 'e';
        int shown = (field->alternative ? field->precision : number.count) - (style == 'f' ? number.point : 1);
        field->precision = shown > 0 ? shown : 0;
    }
    if (style == 'f')
        put_real(field, sign, &number, number.point, '\0', 0);
    else
        put_real(field, sign, &number, 1, isupper(field->conversion) ? 'E' : 'e', number.point - 1);
}

static void put_hexadecimal(Field *field, const char *sign, double value) {
    bool upper = field->conversion == 'A';
    int exponent = exponent_field(value);
    uint64_t bits = (bits_of(value) & FRACTION_MASK) | (exponent ? FRACTION_MASK + 1 : 0);
    if (field->precision != UNSET && field->precision < HEX_DIGITS) {
        uint64_t unit = 1ull << 4 * (HEX_DIGITS - field->precision);
        bits = (bits + unit / 2 - !(bits & unit)) & -unit;
    }
    Decimal number = {.count = 1 + HEX_DIGITS};
    memset(number.digits, '0', number.count);
    digits_of(bits, 16, upper, number.digits + number.count);
    while (number.count > 1 && number.digits[number.count - 1] == '0') number.count--;
    if (field->precision == UNSET) field->precision = number.count - 1;
    char prefix[sizeof "-0x"];
    strcpy(stpcpy(prefix, sign), upper ? "0X" : "0x");
    put_real(field, prefix, &number, 1, upper ? 'P' : 'p', value == 0 ? 0 : (exponent ? exponent : 1) - BIAS);
}

static void put_double(Field *field, double value) {
    const char *sign = signbit(value) ? "-" : field->plus;
    bool upper = isupper(field->conversion);
    if (!isfinite(value))
        put_text(field, sign, isnan(value) ? (upper ? "NAN" : "nan") : (upper ? "INF" : "inf"), 3);
    else if (tolower(field->conversion) == 'a')
        put_hexadecimal(field, sign, value);
    else
        put_decimal(field, sign, value);
}

static const char *read_field(Field *field, const char *format, va_list *arguments) {
    field->to_left = field->zeros = field->alternative = false;
    field->plus = "";
    for (; *format && strchr("-0#+ '", *format); format++) {
        field->to_left |= *format == '-';
        field->zeros |= *format == '0';
        field->alternative |= *format == '#';
        if (*format == '+' || (*format == ' ' && !*field->plus)) field->plus = *format == '+' ? "+" : " ";
    }
    field->width = *format == '*' ? (format++, va_arg(*arguments, int)) : read_count(&format);
    if (field->width < 0) {
        field->to_left = true;
        field->width = -field->width;
    }
    field->precision = UNSET;
    if (*format == '.') {
        int precision = *++format == '*' ? (format++, va_arg(*arguments, int)) : read_count(&format);
        if (precision >= 0) field->precision = precision;
    }
    return format;
}

static long long next_integer(va_list *arguments, Length length, bool has_sign) {
    if (length >= LONG_LONG) return va_arg(*arguments, long long);
    int spare = length <= CHAR ? 24 : length == SHORT ? 16 : 0;
    unsigned word = va_arg(*arguments, unsigned) << spare;
    return has_sign ? (long long)((int)word >> spare) : (long long)(word >> spare);
}

static void convert(Field *field, Length length, va_list *arguments) {
    switch (field->conversion) {
    case 'd': case 'i': {
        long long value = next_integer(arguments, length, true);
        put_integer(field, value < 0 ? -(unsigned long long)value : value, value < 0 ? "-" : field->plus);
        break;
    }
    case 'u': case 'o': case 'x': case 'X': put_integer(field, next_integer(arguments, length, false), ""); break;
    case 'f': case 'F': case 'e': case 'E': case 'g': case 'G': case 'a': case 'A':
        put_double(field, va_arg(*arguments, double));
        break;
    case 'c': put_text(field, "", &(char){va_arg(*arguments, int)}, 1); break;
    case 's': {
        const char *text = va_arg(*arguments, const char *);
        if (!text) text = "(null)";
        put_text(field, "", text, strnlen(text, field->precision));
        break;
    }
    case 'p': {
        size_t address = va_arg(*arguments, size_t);
        field->conversion = 'x';
        address ? put_integer(field, address, "0x") : put_text(field, "", "(nil)", 5);
        break;
    }
    case 'n': store_integer(va_arg(*arguments, void *), length, field->count); break;
    default: put_text(field, field->conversion == '%' ? "" : "%", &field->conversion, 1);
    }
}

int vfprintf(FILE *file, const char *format, va_list arguments) {
    Field field = {.file = file};
    for (;;) {
        const char *literal = format;
        while (*format && *format != '%') format++;
        put(&field, literal, format - literal);
        if (!*format) break;
        format = read_field(&field, format + 1, &arguments);
        Length length = read_length(&format);
        if (!*format) break;
        field.conversion = *format++;
        convert(&field, length, &arguments);
        pad(&field, false, field.width);
    }
    return field.failed || (field.count > 0 && !__finish_output(file)) ? EOF : field.count;
}

int vprintf(const char *format, va_list arguments) { return vfprintf(stdout, format, arguments); }

int vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    size_t room = size == 0 ? 0 : size <= INT_MAX ? size - 1 : INT_MAX;
    FILE file = {STRING, _IOFBF, .writing = true, .buffer = text, .at = text, .end = text + room};
    int count = vfprintf(&file, format, arguments);
    if (size > 0) *file.at = '\0';
    return count;
}

int vsprintf(char *text, const char *format, va_list arguments) { return vsnprintf(text, INT_MAX, format, arguments); }

int printf(const char *format, ...) { RETURN_WITH_ARGUMENTS(vfprintf, stdout, format); }

int fprintf(FILE *file, const char *format, ...) { RETURN_WITH_ARGUMENTS(vfprintf, file, format); }

int sprintf(char *text, const char *format, ...) { RETURN_WITH_ARGUMENTS(vsprintf, text, format); }

int snprintf(char *text, size_t size, const char *format, ...) { RETURN_WITH_ARGUMENTS(vsnprintf, text, size, format); }
