/* Units and their files: OPEN, CLOSE, INQUIRE and the statements that position a file. */
#include <unistd.h>

#include "runtime.h"

enum { ERROR_UNIT = 0, INPUT_UNIT = 5, OUTPUT_UNIT = 6, DEFAULT_RECORD_LENGTH = F_UNBOUNDED, FORM_UNDECIDED = -1 };

static unit *units;
static int has_standard_units;

static unit *add_unit(int number, FILE *file) {
    unit *u = f_allocate("OPEN", sizeof *u);
    *u = (unit){.next = units, .number = number, .file = file, .formatted = 1, .next_record = 1,
                .record_length = DEFAULT_RECORD_LENGTH};
    return units = u;
}

static unit *find_unit(int number) {
    if (!has_standard_units) {
        has_standard_units = 1;
        add_unit(ERROR_UNIT, stderr)->standard = 1;
        add_unit(INPUT_UNIT, stdin)->standard = 1;
        units->read_only = 1;
        add_unit(OUTPUT_UNIT, stdout)->standard = 1;
    }
    unit *u = units;
    while (u && u->number != number) u = u->next;
    return u;
}

static unit *find_file(const char *name) {
    unit *u = units;
    while (u && !(u->name && !strcmp(u->name, name))) u = u->next;
    return u;
}

static int exists(const char *name) {
    FILE *file = fopen(name, "r");
    if (file) fclose(file);
    return file != 0;
}

/* C demands a seek between reading and writing. */
void f_seek(unit *u, long position, int writing) {
    if (!u->standard && (position != u->position || writing != u->writing)) fseek(u->file, position, SEEK_SET);
    u->position = position;
    u->writing = writing;
}

int f_read_bytes(unit *u, void *to, int count) {
    if (!u->standard && count > u->size - u->position) count = u->size > u->position ? u->size - u->position : 0;
    count = fread(to, 1, count, u->file);
    u->position += count;
    return count;
}

void f_write_bytes(statement *s, const void *from, int count) {
    unit *u = s->unit;
    if ((int)fwrite(from, 1, count, u->file) != count) f_fail(s, SYSTEM_FAILURE, "the file cannot be written", 0);
    u->position += count;
    if (u->position > u->size) u->size = u->position;
}

/* Writing a sequential record makes it the last. */
static void end_here(unit *u) {
    u->needs_cutting |= u->position < u->size;
    u->size = u->position;
}

static void close_unit(unit *u, int delete) {
    if (u->standard) {
        fflush(u->file);
    } else {
        fclose(u->file);
        if (u->name && delete) remove(u->name);
        else if (u->name && u->needs_cutting) truncate(u->name, u->size);
    }
    unit **link = &units;
    while (*link != u) link = &(*link)->next;
    *link = u->next;
    free(u->name);
    free(u);
}

void f_close_all(void) {
    while (units) close_unit(units, 0);
}

void f_flush(void) {
    for (unit *u = units; u; u = u->next)
        if (u->writing) fflush(u->file);
}

static char *file_name(const f_specifier *file, int number) {
    int length = file->value ? f_trimmed(file->value, file->size) : 0;
    char *name = f_allocate("OPEN", length + sizeof "fort.-2147483648");
    if (file->value) *f_append(name, file->value, length) = 0;
    else sprintf(name, "fort.%d", number);
    return name;
}

/* Which of the words, each followed by a blank, the specifier is: from 1, or 0 if it is left out. */
static int choice(statement *s, const f_specifier *specifier, const char *words) {
    if (!specifier->value) return 0;
    const char *value = specifier->value;
    int length = f_trimmed(value, specifier->size), index = 1;
    for (const char *word = words; *word; word = strchr(word, ' ') + 1, index++) {
        int i = 0;
        while (i < length && word[i] && toupper((unsigned char)value[i]) == word[i]) i++;
        if (i == length && word[i] == ' ') return index;
    }
    f_fail(s, BAD_SPECIFIER, "a specifier must be one of: ", words);
    return 0;
}

enum { OLD = 1, NEW, SCRATCH, REPLACE };

static unit *connect(statement *s, const f_specifier *file_specifier, int status, int read_only) {
    char *name = status == SCRATCH ? 0 : file_name(file_specifier, s->number);
    FILE *file = 0;
    if (!name) {
        file = tmpfile();
    } else if (find_file(name)) {
        f_fail(s, CONFLICT, "another unit is connected to ", name);
    } else if (status == NEW && exists(name)) {
        f_fail(s, CONFLICT, "STATUS='NEW', but there is already a file ", name);
    } else {
        if (status != REPLACE && !read_only) file = fopen(name, "r+");
        if (status != REPLACE && !file && (file = fopen(name, "r"))) read_only = 1;
        if (status != OLD && !file && !read_only) file = fopen(name, "w+");
    }
    if (!file) {
        f_fail(s, NO_SUCH_FILE, "cannot open ", name ? name : "a scratch file");
        free(name);
        return 0;
    }
    unit *u = add_unit(s->number, file);
    u->name = name;
    u->read_only = read_only;
    /* A device or a pipe has no size, and is read and written like a standard stream. */
    u->standard = fseek(file, 0, SEEK_END) != 0;
    u->position = u->size = u->standard ? 0 : ftell(file);
    f_seek(u, 0, 0);
    return u;
}

static void open_unit(statement *s, unit *u, const f_specifier *given) {
    int status = choice(s, &given[F_IO_STATUS], "OLD NEW SCRATCH REPLACE UNKNOWN ");
    int access = choice(s, &given[F_IO_ACCESS], "SEQUENTIAL DIRECT APPEND ");
    int form = choice(s, &given[F_IO_FORM], "FORMATTED UNFORMATTED ");
    int blank = choice(s, &given[F_IO_BLANK], "NULL ZERO ");
    int append = choice(s, &given[F_IO_POSITION], "APPEND REWIND ASIS ") == 1 || access == 3;
    int read_only = choice(s, &given[F_IO_ACTION], "READ WRITE READWRITE ") == 1;
    const f_specifier *file = &given[F_IO_FILE], *recl = &given[F_IO_RECL];
    int length = recl->value ? f_load_integer(recl->value, recl->size) : 0;
    if (s->status) return;
    if (u && status != SCRATCH &&
        (!file->value || (u->name && !f_compare(u->name, strlen(u->name), file->value, file->size)))) {
        if (blank) u->blank_is_zero = blank == 2;
        return;
    }
    if (access == 2 && length <= 0) return f_fail(s, BAD_SPECIFIER, "direct access needs a positive RECL=", 0);
    if (u) close_unit(u, 0);
    if (!(u = connect(s, file, status, read_only))) return;
    u->direct = access == 2;
    u->formatted = form ? form == 1 : !u->direct;
    u->blank_is_zero = blank == 2;
    if (length > 0) u->record_length = length;
    if (append) f_seek(u, u->size, 1);
}

/* A unit that was never opened is connected to the file fort.N. */
static unit *connected(statement *s) {
    unit *u = find_unit(s->number);
    if (s->number < 0) f_fail(s, BAD_UNIT, "a unit's number cannot be negative", 0);
    else if (!u && (u = connect(s, &(f_specifier){0}, 0, 0))) u->formatted = FORM_UNDECIDED;
    return u;
}

unit *f_unit_for_transfer(statement *s, int direct, int formatted) {
    unit *u = connected(s);
    if (!u) return 0;
    if (u->formatted == FORM_UNDECIDED) u->formatted = formatted;
    if (u->direct != direct) f_fail(s, CONFLICT, direct ? "REC= needs direct access" : "direct access needs REC=", 0);
    if (u->formatted != formatted) f_fail(s, CONFLICT, "the file is ", formatted ? "unformatted" : "formatted");
    if (is_writing(s) && u->read_only) f_fail(s, CONFLICT, "the file can only be read", 0);
    if (u->after_end) f_fail(s, CONFLICT, "the file is past its end; use REWIND or BACKSPACE", 0);
    if (!s->status && is_writing(s) && !direct) end_here(u);
    return u;
}

static void backspace(unit *u) {
    if (u->after_end || u->position == 0) {
        u->after_end = 0;
    } else if (!u->formatted) {
        int length = 0;
        long end = u->position;
        f_seek(u, end - sizeof length, 0);
        f_read_bytes(u, &length, sizeof length);
        f_seek(u, end - length - 2 * sizeof length, 0);
    } else {
        char piece[256];
        long start = u->position - 1;
        for (int left = 0; start > 0; start--) {
            if (left == 0) {
                left = start < (long)sizeof piece ? start : (long)sizeof piece;
                f_seek(u, start - left, 0);
                f_read_bytes(u, piece, left);
            }
            if (piece[--left] == '\n') break;
        }
        f_seek(u, start, 0);
    }
}

static void answer_number(const f_specifier *answer, long long value) {
    if (answer->value) f_store_integer(answer->value, answer->size, value);
}

static void answer_word(const f_specifier *answer, const char *word) {
    if (answer->value) f_assign(answer->value, answer->size, word, strlen(word));
}

static void inquire(statement *s, unit *u, const f_specifier *asked) {
    char *name = asked[F_IO_FILE].value ? file_name(&asked[F_IO_FILE], 0) : 0;
    if (name) u = find_file(name);
    answer_number(&asked[F_IO_EXIST], name ? u || exists(name) : s->number >= 0);
    answer_number(&asked[F_IO_OPENED], u != 0);
    answer_number(&asked[F_IO_NUMBER], u ? u->number : -1);
    answer_number(&asked[F_IO_NAMED], name || (u && u->name));
    if (name || (u && u->name)) answer_word(&asked[F_IO_NAME], name ? name : u->name);
    answer_word(&asked[F_IO_ACCESS], !u ? "UNDEFINED" : u->direct ? "DIRECT" : "SEQUENTIAL");
    answer_word(&asked[F_IO_SEQUENTIAL], !u ? "UNKNOWN" : u->direct ? "NO" : "YES");
    answer_word(&asked[F_IO_DIRECT], !u ? "UNKNOWN" : u->direct ? "YES" : "NO");
    answer_word(&asked[F_IO_FORM], !u ? "UNDEFINED" : u->formatted ? "FORMATTED" : "UNFORMATTED");
    answer_word(&asked[F_IO_FORMATTED], !u ? "UNKNOWN" : u->formatted ? "YES" : "NO");
    answer_word(&asked[F_IO_UNFORMATTED], !u ? "UNKNOWN" : u->formatted ? "NO" : "YES");
    answer_word(&asked[F_IO_BLANK], !u || !u->formatted ? "UNDEFINED" : u->blank_is_zero ? "ZERO" : "NULL");
    answer_number(&asked[F_IO_RECL], u ? u->record_length : -1);
    answer_number(&asked[F_IO_NEXTREC], u && u->direct ? u->next_record : 0);
    free(name);
}

int f_control(const char *where, int flags, const f_specifier *specifiers) {
    const f_specifier *number = &specifiers[F_IO_UNIT];
    statement s = {.where = where, .flags = flags};
    s.number = number->value ? f_load_integer(number->value, number->size) : -1;
    unit *u = find_unit(s.number);
    int verb = flags & F_VERB_MASK;
    if (verb == F_INQUIRE) {
        inquire(&s, u, specifiers);
    } else if (s.number < 0) {
        f_fail(&s, BAD_UNIT, "a unit's number cannot be negative", 0);
    } else if (verb == F_OPEN) {
        open_unit(&s, u, specifiers);
    } else if (verb == F_CLOSE) {
        int delete = choice(&s, &specifiers[F_IO_STATUS], "KEEP DELETE ") == 2;
        if (u && !s.status) close_unit(u, delete);
    } else if (u && u->direct && verb != F_REWIND) {
        f_fail(&s, CONFLICT, "this statement needs sequential access", 0);
    } else if (verb == F_ENDFILE) {
        if ((u = connected(&s)) && !u->standard) {
            end_here(u);
            u->after_end = 1;
        }
    } else if (u && !u->standard && verb == F_BACKSPACE) {
        backspace(u);
    } else if (u && !u->standard) {
        f_seek(u, 0, 0);
        u->after_end = 0;
    }
    return s.status;
}
