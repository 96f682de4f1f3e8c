/* Records of each kind of file. A formatted one is held whole, since T and X move about in it. An unformatted
   sequential one stands between two copies of its length. */
#include "runtime.h"

static void reach_end(statement *s) {
    if (s->unit && !s->unit->standard) s->unit->after_end = 1;
    f_fail(s, END_OF_FILE, "end of file", 0);
}

static void read_line(statement *s) {
    unit *u = s->unit;
    int c = EOF;
    while ((u->standard || u->position < u->size) && (c = getc(u->file)) != EOF) {
        u->position++;
        if (c == '\n') break;
        *(char *)f_push(&s->record, 1) = c;
    }
    if (c == EOF && s->record.size == 0) reach_end(s);
    if (s->record.size > 0 && s->record.bytes[s->record.size - 1] == '\r') s->record.size--;
}

static void start_direct(statement *s) {
    unit *u = s->unit;
    double start = (u->next_record - 1.0) * u->record_length;
    if (start + u->record_length > 0x7fffffff) return f_fail(s, CONFLICT, "a file may have at most 2 GiB", 0);
    s->record_left = u->record_length;
    f_seek(u, start, is_writing(s));
    if (is_writing(s)) return;
    if (u->position >= u->size) f_fail(s, CONFLICT, "the record does not exist", 0);
    else if (u->formatted) s->record.size = f_read_bytes(u, f_reserve(&s->record, u->record_length), u->record_length);
}

void f_start_record(statement *s) {
    unit *u = s->unit;
    if (s->status) return;
    s->record.size = s->column = s->record_left = 0;
    if (s->internal) {
        if (s->internal_left == 0) return reach_end(s);
        if (!is_writing(s)) memcpy(f_push(&s->record, s->internal_length), s->internal, s->internal_length);
    } else if (u->direct) {
        start_direct(s);
    } else {
        f_seek(u, s->record_start = u->position, is_writing(s));
        if (u->formatted) {
            if (!is_writing(s)) read_line(s);
        } else if (is_writing(s)) {
            f_write_bytes(s, &s->record_left, sizeof s->record_left);
            s->record_left = F_UNBOUNDED;
        } else if (f_read_bytes(u, &s->record_left, sizeof s->record_left) < (int)sizeof s->record_left) {
            reach_end(s);
        }
    }
    s->has_record = !s->status;
}

static void finish_unformatted(statement *s) {
    unit *u = s->unit;
    int length = F_UNBOUNDED - s->record_left;
    if (!is_writing(s)) return f_seek(u, u->position + s->record_left + sizeof length, 0);
    f_write_bytes(s, &length, sizeof length);
    long end = u->position;
    f_seek(u, s->record_start, 1);
    f_write_bytes(s, &length, sizeof length);
    f_seek(u, end, 1);
}

void f_finish_record(statement *s) {
    unit *u = s->unit;
    if (!s->has_record) return;
    s->has_record = 0;
    if (s->internal) {
        if (is_writing(s)) f_assign(s->internal, s->internal_length, s->record.bytes, s->record.size);
        s->internal += s->internal_length;
        s->internal_left--;
    } else if (u->direct) {
        u->next_record++;
        if (!is_writing(s)) return;
        int padding = s->record_left - s->record.size;
        memset(f_push(&s->record, padding), u->formatted ? ' ' : 0, padding);
        f_write_bytes(s, s->record.bytes, s->record.size);
    } else if (!u->formatted) {
        finish_unformatted(s);
    } else if (is_writing(s)) {
        if (s->stays_on_line) f_output_field(s, 0);
        else *(char *)f_push(&s->record, 1) = '\n';
        f_write_bytes(s, s->record.bytes, s->record.size);
    }
}

/* The next columns of the record. After an error they are room that no one reads. */
char *f_output_field(statement *s, int width) {
    int end = s->column + width;
    if (end > (s->internal ? s->internal_length : s->unit->record_length)) {
        f_fail(s, RECORD_TOO_LONG, "the output does not fit in the record", 0);
        return f_reserve(&s->record, s->record.size + width) + s->record.size;
    }
    if (end > s->record.size) {
        int more = end - s->record.size;
        memset(f_push(&s->record, more), ' ', more);
    }
    s->column = end;
    return s->record.bytes + end - width;
}

void f_unformatted_item(statement *s, void *at, int bytes) {
    if (bytes > s->record_left) {
        if (is_writing(s)) f_fail(s, RECORD_TOO_LONG, "the output does not fit in the record", 0);
        else f_fail(s, SHORT_RECORD, "the record is shorter than the input list", 0);
        return;
    }
    s->record_left -= bytes;
    if (is_writing(s)) f_write_bytes(s, at, bytes);
    else if (f_read_bytes(s->unit, at, bytes) < bytes) reach_end(s);
}
