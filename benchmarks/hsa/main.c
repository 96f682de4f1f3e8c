#include "vectors.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char **lines;
static size_t count, capacity;
static long passed, failed;

static void finish(char *name) {
    if (name) {
        const char *cause = run_test(lines, count);
        if (cause)
            printf("fail %s: %s\n", name, cause);
        *(cause ? &failed : &passed) += 1;
    }
    free(name);
    while (count > 0)
        free(lines[--count]);
}

/* Usage: vectors PATTERN EVERY <FILE. Runs one in EVERY of the tests whose names match. */
int main(int argc, char **argv) {
    regex_t pattern;
    long every = argc == 3 ? atol(argv[2]) : 0, matching = 0;
    if (every < 1 || regcomp(&pattern, argv[1], REG_EXTENDED | REG_NOSUB) != 0) {
        fputs("usage: vectors PATTERN EVERY <FILE\n", stderr);
        return 2;
    }
    if (!start_runtime()) {
        fputs("no HSA agent takes kernels\n", stderr);
        return 1;
    }
    setlinebuf(stdout);
    char *name = NULL, *line = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 0;) {
        if (strncmp(line, "test ", 5) == 0) {
            finish(name);
            char *rest = line + 5;
            const char *next = next_word(&rest);
            name = regexec(&pattern, next, 0, NULL, 0) == 0 && matching++ % every == 0 ? strdup(next) : NULL;
        } else if (name) {
            if (count == capacity)
                lines = realloc(lines, (capacity = 2 * capacity + 16) * sizeof *lines);
            lines[count++] = strdup(line);
        }
    }
    finish(name);
    printf("%ld passed, %ld failed\n", passed, failed);
    return failed > 0 || passed == 0;
}
