/* What the parts of the Fortran run-time library share. Where the standard leaves a choice, it is gfortran's. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../resources/dev/heterodyne/parallelizer/fortran/c/fortran.h"

/* Values of IOSTAT=. */
enum {
    END_OF_FILE = -1,
    NO_SUCH_FILE = 2,
    SYSTEM_FAILURE = 5000,
    CONFLICT = 5001,
    BAD_SPECIFIER = 5002,
    BAD_UNIT = 5005,
    BAD_FORMAT = 5006,
    BAD_VALUE = 5010,
    SHORT_RECORD = 5016,
    RECORD_TOO_LONG = 5018,
};

typedef struct unit {
    struct unit *next;
    int number;
    FILE *file;
    char *name; /* null for the standard streams and scratch files */
    int standard, direct, formatted, blank_is_zero, read_only;
    int record_length, next_record;
    long position, size; /* The file may be longer than the size, until it is cut when it is closed. */
    int needs_cutting, after_end, writing;
} unit;

/* An edit descriptor for data. A number that is left out is -1. */
typedef struct {
    char letter, variant; /* The variant is the S of ES or the N of EN. */
    int width, digits, exponent;
} descriptor;

enum { DEEPEST_GROUP = 32 };

/* A statement in progress. */
typedef struct {
    const char *where;
    int flags, status, number;
    unit *unit;
    char *internal;
    int internal_length, internal_left;

    f_buffer record;
    int column, has_record, stays_on_line;
    long record_start;
    int record_left; /* of an unformatted record */

    const char *format, *format_end, *at, *reversion;
    struct {
        const char *start;
        int left;
    } groups[DEEPEST_GROUP];
    int depth, repeat, has_data_descriptor;
    descriptor current;
    int scale, plus_sign, blank_is_zero;

    int items, last_was_string, list_ended, after_comma, is_null;
    f_buffer text;
} statement;

static inline int is_writing(const statement *s) { return (s->flags & F_VERB_MASK) == F_WRITE; }

/* Notes the statement's first error, or ends the program if it is not handled. The detail may be null. */
void f_fail(statement *s, int status, const char *cause, const char *detail);

long long f_load_integer(const void *at, int size);
void f_store_integer(void *at, int size, long long value);
static inline double load_real(const void *at, int size) { return size == 4 ? *(f_r4 *)at : *(f_r8 *)at; }

/* units.c */
unit *f_unit_for_transfer(statement *s, int direct, int formatted);
void f_seek(unit *u, long position, int writing);
int f_read_bytes(unit *u, void *to, int count);
void f_write_bytes(statement *s, const void *from, int count);
void f_close_all(void);

/* records.c */
void f_start_record(statement *s);
void f_finish_record(statement *s);
char *f_output_field(statement *s, int width);
void f_unformatted_item(statement *s, void *at, int bytes);

/* format.c */
void f_start_format(statement *s, const char *format, int length);
const descriptor *f_next_descriptor(statement *s, int has_item);

/* write.c */
void f_write_field(statement *s, const descriptor *d, int type, const void *at, int size);
void f_write_list_item(statement *s, int type, const void *at, int size);

/* read.c */
void f_read_field(statement *s, const descriptor *d, int type, void *at, int size);
void f_read_list_item(statement *s, int type, void *at, int size);
