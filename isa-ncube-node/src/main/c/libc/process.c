// A program's start and end.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "system.h"

enum { MOST_EXIT_HANDLERS = 32, DYNAMIC_BYTES = 8 << 20, DYNAMIC_ALIGNMENT = 16, FAULT_BYTES = 256 };

int main(int argc, char **argv, char **environment);

int __errno;
char *__memory_end;
void (*__flush_streams)(void);

static void (*exit_handlers[MOST_EXIT_HANDLERS])(void);
static int exit_handler_count;

void _start(int argc, char **argv, char *memory_end) {
    __memory_end = memory_end;
    exit(main(argc, argv, argv + argc));
}

int atexit(void (*handler)(void)) {
    if (exit_handler_count == MOST_EXIT_HANDLERS) return -1;
    exit_handlers[exit_handler_count++] = handler;
    return 0;
}

void exit(int status) {
    while (exit_handler_count > 0) exit_handlers[--exit_handler_count]();
    if (__flush_streams) __flush_streams();
    _Exit(status);
}

void _Exit(int status) { system_exit(status, NULL); }

void _exit(int status) { _Exit(status); }

void __fault(const char *text) {
    if (__flush_streams) __flush_streams();
    system_exit(EXIT_FAILURE, text);
}

void abort(void) { __fault("abort was called"); }

void __assert_failed(const char *condition) {
    char text[FAULT_BYTES];
    snprintf(text, sizeof text, "assertion failed: %s", condition);
    __fault(text);
}

char *getenv(const char *name) {
    int size = system_environment(name, NULL, 0);
    char *value = size > 0 ? malloc(size) : NULL;
    if (value) system_environment(name, value, size);
    return value;
}

// The stack of alloca and of arrays of variable length. Compiled code saves and restores its top.
static _Alignas(DYNAMIC_ALIGNMENT) char dynamic_stack[DYNAMIC_BYTES];
char *__dynamic_top = dynamic_stack;

void *__dynamic_allocate(size_t count, size_t size) {
    char *block = __dynamic_top;
    if ((unsigned long long)count * size > (size_t)(dynamic_stack + DYNAMIC_BYTES - block))
        __fault("stack overflow: arrays of variable length have 8 MiB");
    __dynamic_top += (count * size + DYNAMIC_ALIGNMENT - 1) & -DYNAMIC_ALIGNMENT;
    return block;
}
