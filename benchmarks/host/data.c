#include "data.h"

#include <assert.h>
#include <err.h>
#include <stdlib.h>

enum { MAX_ARRAYS = 64 };

static void *arrays[MAX_ARRAYS];
static size_t array_count;
static uint64_t state;

void *zeroed(size_t count, size_t size) {
    assert(array_count < MAX_ARRAYS);
    void *array = calloc(count, size);
    if (array == NULL)
        err(EXIT_FAILURE, "cannot allocate %zu bytes", count * size);
    return arrays[array_count++] = array;
}

/* The high half of Knuth's 64-bit linear congruential generator. */
static uint32_t next(void) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state >> 32;
}

static double between(double low, double high) { return low + (high - low) * next() * 0x1p-32; }

uint32_t random_below(uint32_t bound) { return (uint64_t)next() * bound >> 32; }

void *random_bytes(size_t bytes) {
    size_t count = (bytes + 3) / 4;
    uint32_t *words = zeroed(count, sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i] = next();
    return words;
}

float *random_floats(size_t count, float low, float high) {
    float *values = zeroed(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = between(low, high);
    return values;
}

double *random_doubles(size_t count, double low, double high) {
    double *values = zeroed(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = between(low, high);
    return values;
}

void release_data(void) {
    while (array_count > 0)
        free(arrays[--array_count]);
    state = 0;
}
