/* What every caller of the message kernel needs. */
#include "kernel.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *__cube_routine;

const configuration *__cube_configuration(void) {
  static configuration known;
  if (!known.nodes) kernel_configure(&known, &__cube_routine);
  return &known;
}

void __cube_fail(const char *format, ...) {
  char cause[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(cause, sizeof cause, format, arguments);
  va_end(arguments);
  __cube_configuration();
  fflush(NULL);
  kernel_fail(cause, 1);
}

void *__cube_allocate(int bytes) {
  void *memory = malloc(bytes ? bytes : 1);
  if (!memory) __cube_fail("the node's memory has no room for %d more bytes", bytes);
  return memory;
}

int __cube_bytes(int count, int size) {
  if ((unsigned)(count | size) < 0x8000) return count * size;
  if (count < 0 || size < 0) __cube_fail("the count or size %d is negative", count < 0 ? count : size);
  if (size && count > 0x7fffffff / size) __cube_fail("%d elements of %d bytes are more than 2 GiB", count, size);
  return count * size;
}
