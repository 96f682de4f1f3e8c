#pragma once

#include <getopt.h>
#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

ssize_t read(int descriptor, void *, size_t), write(int descriptor, const void *, size_t);
off_t lseek(int descriptor, off_t offset, int whence);
int close(int descriptor), unlink(const char *path);
int ftruncate(int descriptor, off_t size), truncate(const char *path, off_t size);
unsigned sleep(unsigned seconds);
int usleep(unsigned microseconds);
_Noreturn void _exit(int status);
