// Buffered files. The standard output is written a line at a time, so that the lines of different nodes do not mix.
#include "stream.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "system.h"

static char input_buffer[BUFSIZ], output_buffer[BUFSIZ], error_buffer[BUFSIZ];

#define OVER(bytes) .buffer = bytes, .at = bytes, .end = bytes

FILE __stdin = {STDIN_FILENO, _IOFBF, .readable = true, OVER(input_buffer)};
FILE __stdout = {STDOUT_FILENO, _IOLBF, .writable = true, OVER(output_buffer), .next = stdin};
FILE __stderr = {STDERR_FILENO, _IONBF, .writable = true, OVER(error_buffer), .next = stdout};

static FILE *streams = stderr;

static bool fail(FILE *file, int number) {
    errno = number;
    file->failed = true;
    return false;
}

// Writes the start of the buffer, and keeps the rest.
static bool drain(FILE *file, char *end) {
    bool written = true;
    for (char *from = file->buffer; from < end && written;) {
        int count = system_write(file->descriptor, from, end - from);
        written = count >= 0 || fail(file, -count);
        from += count;
    }
    if (file->at > end) memmove(file->buffer, end, file->at - end);
    file->at -= end - file->buffer;
    return written;
}

// Leaves the buffer empty, and the descriptor where the program takes the stream to be.
static bool settle(FILE *file) {
    bool settled = !file->writing || drain(file, file->at);
    if (!file->writing && file->at < file->end && system_seek(file->descriptor, file->at - file->end, SEEK_CUR) < 0)
        return true;
    file->writing = false;
    file->at = file->end = file->buffer;
    return settled;
}

static void flush_all(void) { fflush(NULL); }

int fflush(FILE *file) {
    if (file) return settle(file) ? 0 : EOF;
    int result = 0;
    for (file = streams; file; file = file->next)
        if (file->writing) result |= fflush(file);
    return result;
}

static char *after_last_line(const FILE *file) {
    char *end = file->at;
    while (end > file->buffer && end[-1] != '\n') end--;
    return end;
}

bool __put(FILE *file, const char *bytes, size_t count) {
    if (!file->writing) {
        if (!file->writable) return fail(file, EBADF);
        settle(file);
        file->writing = true;
        file->end = file->buffer + BUFSIZ;
        __flush_streams = flush_all;
    }
    for (;;) {
        size_t room = file->end - file->at, part = count < room ? count : room;
        memcpy(file->at, bytes, part);
        file->at += part;
        if (part == count || file->descriptor == STRING) return true;
        char *lines = file->buffering == _IOFBF ? file->at : after_last_line(file);
        if (!drain(file, lines > file->buffer ? lines : file->at)) return false;
        bytes += part;
        count -= part;
    }
}

bool __finish_output(FILE *file) {
    if (!file->writing || file->buffering == _IOFBF) return file->writing;
    return drain(file, file->buffering == _IOLBF ? after_last_line(file) : file->at);
}

size_t fwrite(const void *bytes, size_t size, size_t count, FILE *file) {
    return size && __put(file, bytes, size * count) && __finish_output(file) ? count : 0;
}

int fputc(int c, FILE *file) {
    char byte = c;
    if (file->writing && file->at < file->end && file->buffering != _IONBF && c != '\n')
        *file->at++ = byte;
    else if (!fwrite(&byte, 1, 1, file))
        return EOF;
    return (unsigned char)byte;
}

int putc(int c, FILE *file) { return fputc(c, file); }

int putchar(int c) { return fputc(c, stdout); }

int fputs(const char *text, FILE *file) { return __put(file, text, strlen(text)) && __finish_output(file) ? 1 : EOF; }

int puts(const char *text) { return __put(stdout, text, strlen(text)) ? putchar('\n') : EOF; }

// Sees to it that some input is in the buffer. Its first byte is left free for ungetc.
static bool fill(FILE *file) {
    if (!file->writing && file->at < file->end) return true;
    if (!file->readable) return fail(file, EBADF);
    if (file->ended || file->descriptor == STRING || !settle(file)) return false;
    if (file == stdin) fflush(stdout);
    int count = system_read(file->descriptor, file->buffer + 1, BUFSIZ - 1);
    if (count < 0) return fail(file, -count);
    file->at = file->buffer + 1;
    file->end = file->at + count;
    file->ended = count == 0;
    return count > 0;
}

size_t fread(void *bytes, size_t size, size_t count, FILE *file) {
    size_t done = 0, wanted = size * count;
    while (done < wanted && fill(file)) {
        size_t held = file->end - file->at, part = wanted - done < held ? wanted - done : held;
        memcpy((char *)bytes + done, file->at, part);
        file->at += part;
        done += part;
    }
    return done ? done / size : 0;
}

int fgetc(FILE *file) {
    return (file->at < file->end && !file->writing) || fill(file) ? (unsigned char)*file->at++ : EOF;
}

int getc(FILE *file) { return fgetc(file); }

int getchar(void) { return fgetc(stdin); }

int ungetc(int c, FILE *file) {
    if (c == EOF || file->writing) return EOF;
    if (file->end == file->buffer) file->at = file->end = file->buffer + 1;
    if (file->at == file->buffer) return EOF;
    *--file->at = c;
    file->ended = false;
    return (unsigned char)c;
}

char *fgets(char *line, int size, FILE *file) {
    int length = 0;
    for (int c = 0; length < size - 1 && c != '\n' && (c = fgetc(file)) != EOF;) line[length++] = c;
    if (length == 0 && size != 1) return NULL;
    line[length] = '\0';
    return line;
}

ssize_t getline(char **line, size_t *size, FILE *file) {
    size_t length = 0;
    for (int c = 0; c != '\n' && (c = fgetc(file)) != EOF;) {
        if (!*line || length + 2 > *size) {
            char *larger = realloc(*line, 2 * length + 128);
            if (!larger) return -1;
            *line = larger;
            *size = 2 * length + 128;
        }
        (*line)[length++] = c;
        (*line)[length] = '\0';
    }
    return length ? (ssize_t)length : -1;
}

static int open_as(const char *path, const char *mode) {
    if (!*mode || !strchr("rwa", *mode)) return __checked(-EINVAL);
    int access = strchr(mode, '+') ? O_RDWR : *mode == 'r' ? O_RDONLY : O_WRONLY;
    int creation = *mode == 'r' ? 0 : O_CREAT | (*mode == 'w' ? O_TRUNC : O_APPEND) | (strchr(mode, 'x') ? O_EXCL : 0);
    int descriptor = open(path, access | creation);
    if (descriptor >= 0 && *mode == 'a' && access == O_WRONLY) lseek(descriptor, 0, SEEK_END);
    return descriptor;
}

static FILE *attach(FILE *file, int descriptor, const char *mode) {
    bool both = strchr(mode, '+');
    *file = (FILE){descriptor, _IOFBF, both || *mode == 'r', both || *mode != 'r', OVER(file->buffer), .next = file->next};
    return descriptor < 0 ? NULL : file;
}

FILE *fdopen(int descriptor, const char *mode) {
    FILE *file = descriptor < 0 ? NULL : malloc(sizeof *file + BUFSIZ);
    if (!file) return NULL;
    file->buffer = (char *)(file + 1);
    file->next = streams;
    streams = file;
    return attach(file, descriptor, mode);
}

FILE *fopen(const char *path, const char *mode) { return fdopen(open_as(path, mode), mode); }

FILE *tmpfile(void) { return fdopen(__checked(system_temporary()), "w+"); }

FILE *freopen(const char *path, const char *mode, FILE *file) {
    settle(file);
    close(file->descriptor);
    return attach(file, open_as(path, mode), mode);
}

int fclose(FILE *file) {
    int result = fflush(file);
    result |= close(file->descriptor);
    if (file->buffer == (char *)(file + 1)) {
        FILE **link = &streams;
        while (*link != file) link = &(*link)->next;
        *link = file->next;
        free(file);
    }
    return result;
}

int fseek(FILE *file, long offset, int whence) {
    if (!settle(file) || lseek(file->descriptor, offset, whence) < 0) return -1;
    file->ended = false;
    return 0;
}

long ftell(FILE *file) {
    long position = lseek(file->descriptor, 0, SEEK_CUR);
    return position < 0 ? -1 : position + (file->at - (file->writing ? file->buffer : file->end));
}

int fgetpos(FILE *file, fpos_t *position) { return (*position = ftell(file)) < 0 ? -1 : 0; }

int fsetpos(FILE *file, const fpos_t *position) { return fseek(file, *position, SEEK_SET); }

void rewind(FILE *file) {
    fseek(file, 0, SEEK_SET);
    clearerr(file);
}

void clearerr(FILE *file) { file->ended = file->failed = false; }

int feof(FILE *file) { return file->ended; }

int ferror(FILE *file) { return file->failed; }

int fileno(FILE *file) { return file->descriptor; }

// The stream keeps its own buffer, as the standard allows.
int setvbuf(FILE *file, char *buffer, int mode, size_t size) {
    file->buffering = mode;
    return 0;
}

void setbuf(FILE *file, char *buffer) { setvbuf(file, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ); }

void perror(const char *prefix) {
    bool has_prefix = prefix && *prefix;
    fprintf(stderr, "%s%s%s\n", has_prefix ? prefix : "", has_prefix ? ": " : "", strerror(errno));
}
