#include "installation.h"

#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *allocated(void *memory) {
    if (!memory) {
        fputs("heterodyne: out of memory while starting\n", stderr);
        abort();
    }
    return memory;
}

void append(struct strings *list, char *item) {
    list->items = allocated(reallocarray(list->items, list->count + 1, sizeof item));
    list->items[list->count++] = item;
}

char *formatted(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return allocated(length < 0 ? NULL : text);
}

char *joined(const struct strings *list, const char *separator) {
    char *text;
    size_t length;
    FILE *stream = allocated(open_memstream(&text, &length));
    for (size_t i = 0; i < list->count; i++)
        fprintf(stream, "%s%s", i ? separator : "", list->items[i]);
    fclose(stream);
    return text;
}

/* Reads the lines that are neither blank nor comments, trimmed, each with the prefix. */
static bool read_lines(const char *path, const char *prefix, struct strings *lines) {
    FILE *file = fopen(path, "re");
    if (!file) {
        fprintf(stderr, "heterodyne: cannot read %s: %s\n", path, strerror(errno));
        return false;
    }
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, file)) >= 0;) {
        while (length > 0 && isspace((unsigned char)line[length - 1]))
            line[--length] = '\0';
        char *start = line + strspn(line, " \t");
        if (*start && *start != '#')
            append(lines, formatted("%s%s", prefix, start));
    }
    free(line);
    fclose(file);
    return true;
}

bool find_installation(struct installation *installation) {
    Dl_info library;
    dladdr((void *)find_installation, &library);
    char *path = realpath(library.dli_fname, NULL);
    if (!path) {
        fprintf(stderr, "heterodyne: cannot find %s: %s\n", library.dli_fname, strerror(errno));
        return false;
    }
    char *lib = formatted("%s/", dirname(path));
    char *aot_cache = formatted("%sheterodyne.aot", lib);
    *installation = (struct installation){
        .libjvm = formatted("%s../runtime/lib/server/libjvm.so", lib),
        .directives = formatted("%sdirectives.json", lib),
        .aot_cache = access(aot_cache, R_OK) == 0 ? aot_cache : NULL,
    };
    return read_lines(formatted("%sclasspath", lib), lib, &installation->jars) &&
           read_lines(formatted("%sjvm.options", lib), "", &installation->jvm_options);
}
