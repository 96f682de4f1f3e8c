/* Turns values into text. */
#include "runtime.h"

/* Past these, a double's exact decimal form has only zeros. */
enum { MOST_WHOLE_DIGITS = 310, MOST_DECIMALS = 1100 };

static void put(statement *s, const char *text, int length) { memcpy(f_push(&s->text, length), text, length); }

static void put_many(statement *s, char c, int count) {
    if (count > 0) memset(f_push(&s->text, count), c, count);
}

/* Moves the text that was put together into the record. A width of 0 is as wide as needed. */
static void emit(statement *s, int width) {
    int length = s->text.size;
    if (width == 0) width = length;
    char *field = f_output_field(s, width);
    memset(field, length > width ? '*' : ' ', width);
    if (length <= width) memcpy(field + width - length, s->text.bytes, length);
    s->text.size = 0;
}

static void put_sign(statement *s, int negative) {
    if (negative || s->plus_sign) put(s, negative ? "-" : "+", 1);
}

static void put_digits(statement *s, unsigned long long value, unsigned base, int fewest) {
    char digits[64], *end = digits + sizeof digits, *first = end;
    /* Dividing 64 bits is slow on a node. */
    for (; value >> 32; value /= base) *--first = "0123456789ABCDEF"[value % base];
    for (unsigned rest = value; rest; rest /= base) *--first = "0123456789ABCDEF"[rest % base];
    put_many(s, '0', fewest - (end - first));
    put(s, first, end - first);
}

static void put_integer(statement *s, long long value, int fewest) {
    if (value || fewest) put_sign(s, value < 0);
    put_digits(s, value < 0 ? -(unsigned long long)value : (unsigned long long)value, 10, fewest);
}

/* A magnitude, rounded: 0.DIGITS times ten to the exponent. */
typedef struct {
    char digits[MOST_WHOLE_DIGITS + MOST_DECIMALS + 8];
    int count, exponent;
} decimal;

static void round_to_digits(decimal *n, double x, int count) {
    n->count = count = f_min_i4(count, MOST_DECIMALS);
    sprintf(n->digits, "%#.*e", count - 1, fabs(x));
    n->exponent = x == 0 ? 0 : atoi(n->digits + count + 2) + 1;
    memmove(n->digits + 1, n->digits + 2, count - 1);
}

static void round_to_decimals(decimal *n, double x, int decimals) {
    int printed = f_min_i4(f_max_i4(decimals, 0), MOST_DECIMALS);
    n->exponent = sprintf(n->digits, "%#.*f", printed, fabs(x)) - printed - 1;
    memmove(n->digits + n->exponent, n->digits + n->exponent + 1, printed);
    n->count = n->exponent + printed;
    if (decimals >= 0) return;
    /* A negative scale factor rounds to tens or more. */
    int kept = n->exponent + decimals;
    if (kept > 0) return round_to_digits(n, x, kept);
    n->count = kept == 0 && n->digits[0] >= '5';
    n->digits[0] = '1';
    n->exponent++;
}

static char digit(const decimal *n, int index) { return index >= 0 && index < n->count ? n->digits[index] : '0'; }

/* The digits with that many before the point. A zero before the point is left out if the room is too small for it. */
static void put_mantissa(statement *s, const decimal *n, int whole, int decimals, int room) {
    int first = 0;
    while (first < whole && digit(n, first) == '0') first++;
    if (first >= whole && (decimals == 0 || s->text.size + 2 + decimals <= room)) put(s, "0", 1);
    for (int i = first; i < whole; i++) put_many(s, digit(n, i), 1);
    put(s, ".", 1);
    for (int i = 0; i < decimals; i++) put_many(s, digit(n, whole + i), 1);
}

static void put_fixed(statement *s, double x, int width, int decimals, int scale) {
    decimal n;
    round_to_decimals(&n, x, decimals + scale);
    put_sign(s, signbit(x));
    put_mantissa(s, &n, n.exponent + scale, decimals, width);
}

static void put_exponential(statement *s, double x, const descriptor *d, int scale) {
    decimal n;
    int whole = d->variant ? 1 : scale, decimals = whole > 0 && !d->variant ? d->digits - whole + 1 : d->digits;
    if (whole + decimals < 1 || decimals < 0) return f_fail(s, BAD_FORMAT, "the scale factor is out of range", 0);
    if (d->variant == 'N' && x != 0) {
        round_to_digits(&n, x, 20);
        round_to_digits(&n, x, f_modulo_i4(n.exponent - 1, 3) + 1 + decimals);
        whole = f_modulo_i4(n.exponent - 1, 3) + 1;
    } else {
        round_to_digits(&n, x, whole + decimals);
    }
    int exponent = x == 0 ? 0 : n.exponent - whole, needed = 1 + (abs(exponent) > 9) + (abs(exponent) > 99);
    put_sign(s, signbit(x));
    put_mantissa(s, &n, whole, decimals, d->width - (d->exponent < 0 ? 4 : d->exponent + 2));
    if (d->exponent >= 0 || needed < 3) put(s, d->letter == 'D' ? "D" : "E", 1);
    put(s, exponent < 0 ? "-" : "+", 1);
    put_digits(s, abs(exponent), 10, d->exponent < 0 ? 2 : d->exponent);
    if (d->exponent > 0 && needed > d->exponent) put_many(s, '*', d->width);
}

static void put_not_finite(statement *s, double x, int width) {
    if (isnan(x)) return put(s, "NaN", 3);
    int has_sign = x < 0 || s->plus_sign, length = width - has_sign >= 8 ? 8 : 3;
    put_sign(s, x < 0);
    put(s, "Infinity", length);
}

/* Puts the number, and gives how many blanks must follow it. The exponential form loses that many digits. */
static int put_general(statement *s, double x, const descriptor *d, int scale, int lost) {
    decimal n;
    int blanks = d->exponent < 0 ? 4 : d->exponent + 2;
    round_to_digits(&n, x, f_max_i4(d->digits, 1));
    if (x != 0 && (n.exponent < 0 || n.exponent > d->digits)) {
        put_exponential(s, x, &(descriptor){'E', 0, d->width, d->digits - lost, d->exponent}, scale);
        return 0;
    }
    put_sign(s, signbit(x));
    int whole = x == 0 ? 1 : n.exponent;
    put_mantissa(s, &n, whole, d->digits - whole, d->width - blanks);
    return blanks;
}

static void write_real(statement *s, const descriptor *d, double x, int scale, int lost) {
    if (!isfinite(x)) put_not_finite(s, x, d->width);
    else if (d->letter == 'F') put_fixed(s, x, d->width, d->digits, scale);
    else if (d->letter == 'G') put_many(s, ' ', put_general(s, x, d, scale, lost));
    else put_exponential(s, x, d, scale);
    emit(s, d->width);
}

void f_write_field(statement *s, const descriptor *given, int type, const void *at, int size) {
    descriptor d = *given;
    s->text.size = 0;
    if (d.letter == 'G' && type != F_REAL) {
        d.letter = type == F_INTEGER ? 'I' : type == F_LOGICAL ? 'L' : 'A';
        d.digits = -1;
    }
    if (d.letter == 'A') {
        put(s, at, d.width > 0 ? f_min_i4(d.width, size) : size);
        return emit(s, f_max_i4(d.width, 0));
    }
    if (d.width < 0 && d.letter != 'L') return f_fail(s, BAD_FORMAT, "the format has a descriptor with no width", 0);
    if (strchr("BOZ", d.letter) && size <= 8) {
        unsigned long long bits = 0;
        memcpy(&bits, at, size);
        put_digits(s, bits, d.letter == 'B' ? 2 : d.letter == 'O' ? 8 : 16, d.digits < 0 ? 1 : d.digits);
    } else if (d.letter == 'I' && (type == F_INTEGER || type == F_LOGICAL)) {
        put_integer(s, f_load_integer(at, size), d.digits < 0 ? 1 : d.digits);
    } else if (d.letter == 'L' && (type == F_LOGICAL || type == F_INTEGER)) {
        put(s, f_load_integer(at, size) ? "T" : "F", 1);
    } else if (strchr("FEDG", d.letter) && type == F_REAL) {
        if (d.digits < 0) return f_fail(s, BAD_FORMAT, "the format gives no number of digits for a real", 0);
        return write_real(s, &d, load_real(at, size), s->scale, 0);
    } else {
        return f_fail(s, BAD_FORMAT, "an item's type does not go with its descriptor, ", (char[]){d.letter, 0});
    }
    emit(s, d.width < 0 ? 2 : d.width);
}

void f_write_list_item(statement *s, int type, const void *at, int size) {
    static const descriptor for_single = {'G', 0, 16, 9, 2}, for_double = {'G', 0, 25, 17, 3};
    s->text.size = 0;
    if (!(type == F_CHARACTER && s->last_was_string)) *f_output_field(s, 1) = ' ';
    s->last_was_string = type == F_CHARACTER;
    if (type == F_INTEGER) {
        put_integer(s, f_load_integer(at, size), 1);
        emit(s, size == 1 ? 4 : size == 2 ? 6 : size == 4 ? 11 : 20);
    } else if (type == F_REAL) {
        write_real(s, size == 4 ? &for_single : &for_double, load_real(at, size), 1, 1);
    } else if (type == F_COMPLEX) {
        const descriptor *d = size == 8 ? &for_single : &for_double;
        for (int part = 0; part < 2; part++) {
            double x = load_real((const char *)at + part * size / 2, size / 2);
            descriptor roomy = {'G', 0, 3 * d->width, d->digits, d->exponent};
            put(s, part ? "," : "(", 1);
            if (isfinite(x)) put_general(s, x, &roomy, 1, 0);
            else put_not_finite(s, x, d->width);
        }
        put(s, ")", 1);
        emit(s, 2 * d->width + 3);
    } else {
        f_write_field(s, &(descriptor){'G', 0, type == F_LOGICAL, -1, -1}, type, at, size);
    }
}
