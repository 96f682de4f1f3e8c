/* The start and end of a program, its arguments, its clock and its memory. */
#include <time.h>

#include "runtime.h"

enum { ERROR_STATUS = 2 };

static int argument_count;
static char **arguments;

void f_start(int count, char **words, const f_fill *data) {
    argument_count = count;
    arguments = words;
    for (; data->target; data++)
        for (int i = 0; i < data->repeat; i++) memcpy(data->target + i * data->size, data->pattern, data->size);
}

void f_exit(int status) {
    f_close_all();
    exit(status);
}

void f_stop(const char *code, int status) {
    fflush(stdout);
    if (code) fprintf(stderr, "STOP %s\n", code);
    f_exit(status);
}

void f_die(const char *where, const char *cause) {
    fflush(stdout);
    fprintf(stderr, "%s: %s\n", where, cause);
    f_exit(ERROR_STATUS);
}

void f_fail(statement *s, int status, const char *cause, const char *detail) {
    if (s->status) return;
    s->status = status;
    if (s->flags & (status == END_OF_FILE ? F_HANDLES_END : F_HANDLES_ERROR)) return;
    fflush(stdout);
    fprintf(stderr, "%s: %s%s", s->where, cause, detail ? detail : "");
    if (s->internal) fprintf(stderr, " (internal file)\n");
    else fprintf(stderr, " (unit %d)\n", s->number);
    f_exit(ERROR_STATUS);
}

void f_pause(const char *code) {
    char answer[8];
    fflush(stdout);
    fprintf(stderr, "PAUSE %s\nType go to resume; anything else ends the program.\n", code ? code : "");
    if (!fgets(answer, sizeof answer, stdin) || strncmp(answer, "go", 2) || isgraph(answer[2])) f_exit(0);
}

int f_argument_count(void) { return argument_count - 1; }

void f_argument(int index, char *value, int length) {
    const char *word = index >= 0 && index < argument_count ? arguments[index] : "";
    f_assign(value, length, word, strlen(word));
}

double f_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

float f_etime(f_r4 *parts, int since_last) {
    static double last;
    double now = f_seconds();
    parts[0] = since_last ? now - last : now;
    parts[1] = 0;
    if (since_last) last = now;
    return parts[0];
}

void *f_allocate(const char *where, double bytes) {
    void *memory = bytes < F_UNBOUNDED ? malloc((int)bytes + 1) : 0;
    if (!memory) f_die(where, "there is not enough memory for this array");
    return memory;
}

void f_free(void *memory) { free(memory); }

char *f_reserve(f_buffer *buffer, int bytes) {
    if (bytes > buffer->capacity || !buffer->bytes) {
        buffer->capacity = f_max_i4(bytes, buffer->capacity + buffer->capacity / 2 + 160);
        buffer->bytes = bytes < F_UNBOUNDED ? realloc(buffer->bytes, buffer->capacity) : 0;
        if (!buffer->bytes) f_die("Fortran", "there is not enough memory for a temporary value");
    }
    return buffer->bytes;
}

void f_release(f_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (f_buffer){0};
}

long long f_load_integer(const void *at, int size) {
    return size == 4 ? *(f_i4 *)at : size == 8 ? *(f_i8 *)at : size == 2 ? *(f_i2 *)at : *(f_i1 *)at;
}

void f_store_integer(void *at, int size, long long value) { memcpy(at, &value, size); }
