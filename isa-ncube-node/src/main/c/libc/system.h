// The traps that SystemCalls.java serves. A failure gives the negative of its error number.
#pragma once

#include <stddef.h>

#define TRAP(number) __asm__("__trap_" #number)

// With a text, the node stops at a fault that the text describes.
_Noreturn void system_exit(int status, const char *fault) TRAP(32);
int system_open(const char *path, int flags) TRAP(33);
int system_close(int descriptor) TRAP(34);
int system_read(int descriptor, void *bytes, size_t count) TRAP(35);
int system_write(int descriptor, const void *bytes, size_t count) TRAP(36);
int system_seek(int descriptor, int offset, int whence) TRAP(37);
int system_truncate(int descriptor, int size) TRAP(38);
int system_unlink(const char *path) TRAP(39);
int system_rename(const char *from, const char *to) TRAP(40);
double system_seconds(void) TRAP(41);
void system_sleep(int seconds, int nanoseconds) TRAP(42);
int system_environment(const char *name, char *value, int size) TRAP(43);
int system_temporary(void) TRAP(44);

extern char *__memory_end;
// Set once a stream may hold output, so that a program without any links none of stdio.
extern void (*__flush_streams)(void);

// Sets errno if a trap has failed, and then gives -1.
int __checked(int result);
_Noreturn void __fault(const char *text);
