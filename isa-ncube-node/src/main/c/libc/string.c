#include <ctype.h>
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <strings.h>

typedef const unsigned char *Bytes;

void *memchr(const void *block, int wanted, size_t count) {
    for (Bytes at = block; count > 0; at++, count--)
        if (*at == (unsigned char)wanted) return (void *)at;
    return NULL;
}

int memcmp(const void *one, const void *other, size_t count) {
    for (Bytes a = one, b = other; count > 0; a++, b++, count--)
        if (*a != *b) return *a - *b;
    return 0;
}

int bcmp(const void *one, const void *other, size_t count) { return memcmp(one, other, count); }

void bzero(void *block, size_t count) { memset(block, 0, count); }

int ffs(int bits) { return bits ? __builtin_ctz(bits) + 1 : 0; }

size_t strlen(const char *text) {
    const char *end = text;
    while (*end) end++;
    return end - text;
}

size_t strnlen(const char *text, size_t most) {
    const char *end = memchr(text, '\0', most);
    return end ? (size_t)(end - text) : most;
}

char *stpcpy(char *to, const char *from) {
    while ((*to = *from++)) to++;
    return to;
}

char *strcpy(char *to, const char *from) {
    stpcpy(to, from);
    return to;
}

char *strncpy(char *to, const char *from, size_t size) {
    size_t length = strnlen(from, size);
    memset(to + length, 0, size - length);
    return memcpy(to, from, length);
}

char *strcat(char *to, const char *from) { return strncat(to, from, SIZE_MAX); }

char *strncat(char *to, const char *from, size_t most) {
    size_t length = strnlen(from, most);
    char *end = memcpy(to + strlen(to), from, length);
    end[length] = '\0';
    return to;
}

char *strdup(const char *text) { return strndup(text, SIZE_MAX); }

char *strndup(const char *text, size_t most) {
    char *copy = calloc(strnlen(text, most) + 1, 1);
    return copy ? strncat(copy, text, most) : NULL;
}

int strcmp(const char *one, const char *other) {
    while (*one && *one == *other) one++, other++;
    return *(Bytes)one - *(Bytes)other;
}

int strncmp(const char *one, const char *other, size_t most) {
    for (Bytes a = (Bytes)one, b = (Bytes)other; most > 0; a++, b++, most--)
        if (*a != *b || !*a) return *a - *b;
    return 0;
}

int strcasecmp(const char *one, const char *other) { return strncasecmp(one, other, SIZE_MAX); }

int strncasecmp(const char *one, const char *other, size_t most) {
    for (Bytes a = (Bytes)one, b = (Bytes)other; most > 0; a++, b++, most--) {
        int difference = tolower(*a) - tolower(*b);
        if (difference || !*a) return difference;
    }
    return 0;
}

char *strchr(const char *text, int wanted) {
    for (; *text != (char)wanted; text++)
        if (!*text) return NULL;
    return (char *)text;
}

char *strrchr(const char *text, int wanted) {
    const char *last = NULL;
    do {
        if (*text == (char)wanted) last = text;
    } while (*text++);
    return (char *)last;
}

char *strstr(const char *text, const char *wanted) {
    for (size_t length = strlen(wanted); strncmp(text, wanted, length); text++)
        if (!*text) return NULL;
    return (char *)text;
}

size_t strspn(const char *text, const char *accepted) {
    size_t length = 0;
    while (text[length] && strchr(accepted, text[length])) length++;
    return length;
}

size_t strcspn(const char *text, const char *rejected) {
    size_t length = 0;
    while (!strchr(rejected, text[length])) length++;
    return length;
}

char *strpbrk(const char *text, const char *wanted) {
    text += strcspn(text, wanted);
    return *text ? (char *)text : NULL;
}

char *strtok_r(char *text, const char *separators, char **rest) {
    char *start = text ? text : *rest;
    start += strspn(start, separators);
    *rest = start + strcspn(start, separators);
    if (**rest) *(*rest)++ = '\0';
    return *start ? start : NULL;
}

char *strtok(char *text, const char *separators) {
    static char *rest;
    return strtok_r(text, separators, &rest);
}

char *strerror(int number) {
    switch (number) {
    case 0: return "Success";
    case ENOENT: return "No such file or directory";
    case EIO: return "Input/output error";
    case EBADF: return "Bad file descriptor";
    case ENOMEM: return "Cannot allocate memory";
    case EACCES: return "Permission denied";
    case EEXIST: return "File exists";
    case EISDIR: return "Is a directory";
    case EINVAL: return "Invalid argument";
    case EMFILE: return "Too many open files";
    case ESPIPE: return "Illegal seek";
    case EDOM: return "Numerical argument out of domain";
    case ERANGE: return "Numerical result out of range";
    default: return "Unknown error";
    }
}
