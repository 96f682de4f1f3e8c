/* READ and WRITE statements. */
#include "runtime.h"

/* A function in an output list may itself write to an internal file. */
enum { DEEPEST_STATEMENT = 4 };

static statement statements[DEEPEST_STATEMENT];
static int depth;

static statement *begin(const char *where, int flags, const char *format, int format_length) {
    if (depth == DEEPEST_STATEMENT) f_die(where, "input and output statements nest too deep");
    statement *s = &statements[depth++];
    s->where = where;
    s->flags = flags;
    s->unit = 0;
    s->internal = 0;
    s->status = s->has_record = s->stays_on_line = s->scale = s->plus_sign = s->blank_is_zero = s->repeat = 0;
    s->items = s->last_was_string = s->list_ended = 0;
    s->after_comma = 1;
    f_start_format(s, format, format_length);
    return s;
}

static void begin_external(statement *s, int number, int direct, int record) {
    s->number = number;
    s->unit = f_unit_for_transfer(s, direct, s->format || (s->flags & F_LIST));
    if (direct && record < 1) f_fail(s, BAD_SPECIFIER, "REC= must be positive", 0);
    if (s->status) return;
    if (direct) s->unit->next_record = record;
    /* A prompt must be seen before its answer is read. */
    if (s->unit->file == stdin) fflush(stdout);
    s->blank_is_zero = s->unit->blank_is_zero;
    f_start_record(s);
}

void f_begin(const char *where, int flags, const char *format, int format_length, int unit) {
    begin_external(begin(where, flags, format, format_length), unit, 0, 0);
}

void f_begin_direct(const char *where, int flags, const char *format, int format_length, int unit, int record) {
    begin_external(begin(where, flags, format, format_length), unit, 1, record);
}

void f_begin_internal(const char *where, int flags, const char *format, int format_length, char *file, int length,
                      int records) {
    statement *s = begin(where, flags, format, format_length);
    s->internal = file;
    s->internal_length = length;
    s->internal_left = records;
    if (!format && !(flags & F_LIST)) f_fail(s, CONFLICT, "an internal file needs a format", 0);
    f_start_record(s);
}

void f_item(int type, void *first, int size, int count) {
    statement *s = &statements[depth - 1];
    if (!s->format && !(s->flags & F_LIST)) {
        if (!s->status) f_unformatted_item(s, first, size * count);
        return;
    }
    if (s->format && type == F_COMPLEX) {
        type = F_REAL;
        size /= 2;
        count *= 2;
    }
    for (char *at = first; count > 0 && !s->status; count--, at += size, s->items++) {
        const descriptor *d = s->format ? f_next_descriptor(s, 1) : 0;
        if (s->status) break;
        if (d && is_writing(s)) f_write_field(s, d, type, at, size);
        else if (d) f_read_field(s, d, type, at, size);
        else if (is_writing(s)) f_write_list_item(s, type, at, size);
        else f_read_list_item(s, type, at, size);
    }
}

int f_failed(void) { return statements[depth - 1].status != 0; }

int f_end(void) {
    statement *s = &statements[depth - 1];
    if (s->format && !s->status) f_next_descriptor(s, 0);
    f_finish_record(s);
    depth--;
    return s->status;
}
