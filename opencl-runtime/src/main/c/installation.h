/* The files that are installed beside the library. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A list of strings that lives as long as the process. */
struct strings {
    char **items;
    size_t count;
};

void append(struct strings *list, char *item);

/* The result of printf as a new string. */
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

char *joined(const struct strings *list, const char *separator);

struct installation {
    char *libjvm;
    char *directives;
    /* NULL if there is none. */
    char *aot_cache;
    struct strings jars;
    struct strings jvm_options;
};

/* Says on standard error what is missing, if anything is. */
bool find_installation(struct installation *installation);
