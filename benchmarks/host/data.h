/* Arrays for one benchmark, with the same pseudo-random contents on every run. */
#ifndef DATA_H
#define DATA_H

#include <stddef.h>
#include <stdint.h>

void *zeroed(size_t count, size_t size);
void *random_bytes(size_t bytes);
float *random_floats(size_t count, float low, float high);
double *random_doubles(size_t count, double low, double high);
uint32_t random_below(uint32_t bound);

/* Frees every array and restarts the generator, so that no benchmark depends on those before it. */
void release_data(void);

#endif
