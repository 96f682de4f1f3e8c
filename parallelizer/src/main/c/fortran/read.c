/* Turns text into values. */
#include "runtime.h"

enum { LARGEST_EXPONENT = 100000 };

/* The text of a number, read as the BN and BZ descriptors say. */
typedef struct {
    const char *at, *end;
    int blank_is_zero;
} field;

static int is_blank(int c) { return c == ' ' || c == '\t'; }

static int peek(field *f) {
    while (f->at < f->end && is_blank(*f->at) && !f->blank_is_zero) f->at++;
    return f->at == f->end ? -1 : is_blank(*f->at) ? '0' : toupper((unsigned char)*f->at);
}

static int accept(field *f, int c) { return peek(f) == c && f->at++; }

static int accept_sign(field *f) { return accept(f, '-') ? -1 : accept(f, '+'); }

static int parse_integer(field f, unsigned base, void *at, int size) {
    unsigned long long value = 0, limit = ~0ULL >> (64 - 8 * size);
    int sign = accept_sign(&f), c;
    if (sign && peek(&f) < 0) return 0;
    if (base == 10) limit = limit / 2 + (sign < 0);
    for (; (c = peek(&f)) >= 0; f.at++) {
        unsigned digit = isdigit(c) ? c - '0' : c - 'A' + 10;
        if (!isxdigit(c) || digit >= base || (value >> 59 && value > (limit - digit) / base)) return 0;
        if ((value = value * base + digit) > limit) return 0;
    }
    f_store_integer(at, size, sign < 0 ? -value : value);
    return 1;
}

/* Without a point, the last digits are the decimals. Without an exponent, the scale factor gives one. */
static int parse_real(field f, int decimals, int scale, void *at, int size) {
    static f_buffer digits;
    char *out = f_reserve(&digits, f.end - f.at + 16);
    int has_point = 0, exponent = 0, c;
    *out++ = accept_sign(&f) < 0 ? '-' : '+';
    if (peek(&f) == 'I' || peek(&f) == 'N') {
        for (; (c = peek(&f)) >= 0; f.at++) *out++ = c;
        *out = 0;
    } else {
        *out++ = '0';
        for (; isdigit(c = peek(&f)) || (c == '.' && !has_point++); f.at++) *out++ = c;
        int has_letter = accept(&f, 'E') || accept(&f, 'D') || accept(&f, 'Q'), sign = accept_sign(&f);
        for (; isdigit(c = peek(&f)); f.at++) exponent = f_min_i4(exponent * 10 + c - '0', LARGEST_EXPONENT);
        if (c >= 0) return 0;
        exponent = !has_letter && !sign ? -scale : sign < 0 ? -exponent : exponent;
        sprintf(out, "e%d", exponent - (has_point ? 0 : decimals));
    }
    if (size == 4) *(f_r4 *)at = strtof(digits.bytes, &out);
    else *(f_r8 *)at = strtod(digits.bytes, &out);
    return !*out;
}

static int parse_logical(field f, void *at, int size) {
    accept(&f, '.');
    if (peek(&f) != 'T' && peek(&f) != 'F') return 0;
    f_store_integer(at, size, peek(&f) == 'T');
    return 1;
}

static void refuse(statement *s, int type, field f) {
    static const char *const causes[] = {"this is not an integer in range: ", "this is not a real number: ",
                                         "this is not a complex number: ", "this is not T or F: "};
    char shown[40];
    *f_append(shown, f.at, f_min_i4(f.end - f.at, sizeof shown - 1)) = 0;
    f_fail(s, BAD_VALUE, causes[type], shown);
}

void f_read_field(statement *s, const descriptor *d, int type, void *at, int size) {
    int letter = d->letter != 'G' ? d->letter : "IFFLA"[type];
    int width = d->width < 0 && letter == 'A' ? size : d->width;
    if (width < 0) return f_fail(s, BAD_FORMAT, "the format has a descriptor with no width", 0);
    /* A short record is as if padded with blanks. */
    const char *start = s->record.bytes + f_min_i4(s->column, s->record.size);
    int length = f_min_i4(width, f_dim_i4(s->record.size, s->column));
    if (letter == 'A') {
        int skipped = f_min_i4(f_dim_i4(width, size), length);
        s->column += width;
        return f_assign(at, size, start + skipped, length - skipped);
    }
    /* People end a number early with a comma. */
    const char *comma = length ? memchr(start, ',', length) : 0;
    s->column += comma ? comma + 1 - start : width;
    field f = {start, comma ? comma : start + length, 0};
    peek(&f);
    f.blank_is_zero = s->blank_is_zero;

    int understood;
    if (strchr("BOZ", letter) && size <= 8 && type != F_CHARACTER)
        understood = parse_integer(f, letter == 'B' ? 2 : letter == 'O' ? 8 : 16, at, size);
    else if (letter == 'I' && type == F_INTEGER)
        understood = parse_integer(f, 10, at, size);
    else if (letter == 'L' && type == F_LOGICAL)
        understood = parse_logical(f, at, size);
    else if (strchr("FED", letter) && type == F_REAL)
        understood = parse_real(f, f_max_i4(d->digits, 0), s->scale, at, size);
    else
        return f_fail(s, BAD_FORMAT, "an item's type does not go with its descriptor, ", (char[]){letter, 0});
    if (!understood) refuse(s, type, f);
}

/* List-directed input */

enum { END_OF_RECORD = -1 };

static int look(statement *s) {
    return s->column < s->record.size ? (unsigned char)s->record.bytes[s->column] : END_OF_RECORD;
}

/* The next character, from a later record if need be; END_OF_RECORD only after an error. */
static int look_on(statement *s) {
    while (look(s) == END_OF_RECORD && !s->status) {
        f_finish_record(s);
        f_start_record(s);
    }
    return s->status ? END_OF_RECORD : look(s);
}

static int is_separator(int c) { return c == END_OF_RECORD || is_blank(c) || c == ',' || c == '/'; }

static void keep(statement *s) { *(char *)f_push(&s->text, 1) = s->record.bytes[s->column++]; }

static void scan_value(statement *s, int type) {
    int opening = look(s);
    if (opening == '\'' || opening == '"') {
        for (s->column++; look_on(s) != END_OF_RECORD; keep(s))
            if (look(s) == opening && (s->column++, look(s) != opening)) return;
    } else if (opening == '(' && type != F_CHARACTER) {
        while (look_on(s) != END_OF_RECORD && look(s) != ')') keep(s);
        s->column++;
    } else {
        while (!is_separator(look(s))) keep(s);
    }
}

/* Finds the next value's text and repeat count. */
static void scan(statement *s, int type) {
    for (int c; is_blank(c = look_on(s)) || (c == ',' && !s->after_comma); s->column++) s->after_comma |= c == ',';
    s->text.size = 0;
    s->repeat = 1;
    s->list_ended = look(s) == '/';
    s->is_null = s->after_comma = look(s) == ',';
    if (s->is_null || s->list_ended || s->status) {
        s->column++;
        return;
    }
    int start = s->column, count = 0;
    for (; isdigit(look(s)) && count < F_UNBOUNDED / 10; s->column++) count = count * 10 + look(s) - '0';
    if (count > 0 && look(s) == '*') {
        s->column++;
        s->repeat = count;
        s->is_null = is_separator(look(s));
    } else {
        s->column = start;
    }
    scan_value(s, type);
}

static int parse_complex(field f, void *at, int size) {
    const char *comma = memchr(f.at, ',', f.end - f.at);
    return comma && *f.at == '(' && parse_real((field){f.at + 1, comma, 0}, 0, 0, at, size / 2) &&
           parse_real((field){comma + 1, f.end, 0}, 0, 0, (char *)at + size / 2, size / 2);
}

static int parse_list_value(field f, int type, void *at, int size) {
    switch (type) {
    case F_INTEGER: return parse_integer(f, 10, at, size);
    case F_COMPLEX: return parse_complex(f, at, size);
    case F_LOGICAL: return parse_logical(f, at, size);
    /* In a field, an exponent alone is a zero. Here it is a word that was meant for another item. */
    default: return !strchr("EDQ", peek(&f)) && parse_real(f, 0, 0, at, size);
    }
}

void f_read_list_item(statement *s, int type, void *at, int size) {
    if (s->repeat == 0 && !s->list_ended) scan(s, type);
    s->repeat--;
    if (s->list_ended || s->is_null || s->status) return;
    if (type == F_CHARACTER) return f_assign(at, size, s->text.bytes, s->text.size);
    field f = {s->text.bytes, s->text.bytes + s->text.size, 0};
    if (!parse_list_value(f, type, at, size)) refuse(s, type, f);
}
