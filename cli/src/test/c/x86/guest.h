/* A guest that prints what its system calls give. The real kernel and processor say what is right. */
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define SHOW(expression) show(#expression, (long)(expression))

enum { PAGE = 4096 };

void show(const char *expression, long value);

void files(void);
void memory(void);
void signals(void);
void threads(void);
void children(char *self);
