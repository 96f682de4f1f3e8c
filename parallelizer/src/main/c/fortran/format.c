/* Steps through a format, doing what its control descriptors say. */
#include "runtime.h"

enum { LARGEST_NUMBER = 1 << 24 };

void f_start_format(statement *s, const char *format, int length) {
    s->format = s->at = format;
    s->format_end = format + length;
    s->depth = s->has_data_descriptor = 0;
}

static int peek(statement *s) {
    while (s->at != s->format_end && (*s->at == ' ' || *s->at == '\t')) s->at++;
    return s->at == s->format_end ? 0 : toupper((unsigned char)*s->at);
}

static int accept(statement *s, int c) {
    if (peek(s) != c) return 0;
    s->at++;
    return 1;
}

static void refuse(statement *s, const char *cause) { f_fail(s, BAD_FORMAT, "the format ", cause); }

static int number(statement *s) {
    int value = -1;
    while (isdigit(peek(s)) && value < LARGEST_NUMBER) value = f_max_i4(value, 0) * 10 + *s->at++ - '0';
    if (value >= LARGEST_NUMBER) refuse(s, "has a number that is too large");
    return value;
}

static void literal_character(statement *s, char c) {
    if (is_writing(s)) *f_output_field(s, 1) = c;
    else refuse(s, "of a READ cannot hold text");
}

static void quoted(statement *s, char quote) {
    while (s->at != s->format_end && !s->status) {
        char c = *s->at++;
        if (c == quote) {
            if (s->at == s->format_end || *s->at != quote) return;
            s->at++;
        }
        literal_character(s, c);
    }
    refuse(s, "has a string that is not closed");
}

static void next_record(statement *s) {
    f_finish_record(s);
    f_start_record(s);
}

static void tab(statement *s) {
    int direction = accept(s, 'L') ? -1 : accept(s, 'R'), count = number(s);
    if (count < 1) refuse(s, "needs a positive number after T");
    s->column = direction ? f_max_i4(0, s->column + direction * count) : count - 1;
}

static void data_descriptor(statement *s, int letter, int repeat) {
    descriptor *d = &s->current;
    d->letter = letter;
    d->variant = letter != 'E' ? 0 : accept(s, 'S') ? 'S' : accept(s, 'N') ? 'N' : 0;
    d->width = number(s);
    d->digits = accept(s, '.') ? number(s) : -1;
    d->exponent = (letter == 'E' || letter == 'G') && d->digits >= 0 && accept(s, 'E') ? number(s) : -1;
    s->repeat = repeat;
    s->has_data_descriptor = 1;
}

/* False if the format ends here. */
static int close_group(statement *s, int has_item) {
    if (s->depth > 1) {
        if (--s->groups[s->depth - 1].left > 0) s->at = s->groups[s->depth - 1].start;
        else s->depth--;
        return 1;
    }
    if (!has_item) return 0;
    if (!s->has_data_descriptor) refuse(s, "has no descriptor for an item");
    s->has_data_descriptor = 0;
    s->at = s->reversion;
    next_record(s);
    return 1;
}

/* The descriptor for the next item. Without an item, goes as far as the format does without one. */
const descriptor *f_next_descriptor(statement *s, int has_item) {
    if (s->depth == 0) {
        if (!accept(s, '(')) refuse(s, "must start with a parenthesis");
        s->reversion = s->at;
        s->depth = 1;
    }
    while (s->repeat == 0 && !s->status) {
        const char *start = s->at;
        int sign = accept(s, '-') ? -1 : (accept(s, '+'), 1);
        int count = number(s), times = f_max_i4(count, 1), letter = peek(s);
        if (letter) s->at++;
        switch (letter) {
        case ',': break;
        case '(':
            if (s->depth == DEEPEST_GROUP) {
                refuse(s, "nests too deep");
                break;
            }
            if (s->depth == 1) s->reversion = start;
            s->groups[s->depth].start = s->at;
            s->groups[s->depth++].left = times;
            break;
        case ')':
            if (!close_group(s, has_item)) return 0;
            break;
        case ':':
            if (!has_item) return 0;
            break;
        case '\'': case '"': quoted(s, letter); break;
        case 'H':
            while (times-- > 0 && s->at != s->format_end) literal_character(s, *s->at++);
            break;
        case '/':
            while (times-- > 0) next_record(s);
            break;
        case '$': s->stays_on_line = 1; break;
        case 'X': s->column += times; break;
        case 'T': tab(s); break;
        case 'P': s->scale = sign * f_max_i4(count, 0); break;
        case 'S': s->plus_sign = accept(s, 'P') || (accept(s, 'S'), 0); break;
        case 'B':
            if (accept(s, 'N')) s->blank_is_zero = 0;
            else if (accept(s, 'Z')) s->blank_is_zero = 1;
            else data_descriptor(s, letter, times);
            break;
        case 'I': case 'O': case 'Z': case 'F': case 'E': case 'D': case 'G': case 'L': case 'A':
            data_descriptor(s, letter, times);
            break;
        case 0: refuse(s, "has no closing parenthesis"); break;
        default: f_fail(s, BAD_FORMAT, "the format has an unknown descriptor: ", (char[]){letter, 0});
        }
    }
    if (s->status || !has_item) return 0;
    s->repeat--;
    return &s->current;
}
