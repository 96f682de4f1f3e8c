/* Compiles kernels.cl as C. Each kernel is inlined into loops over its grid, as a person would write them. */
#include "native.h"

#include <stdlib.h>

typedef unsigned char uchar;
typedef unsigned int uint;

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int clamp(int value, int least, int most) { return value < least ? least : min(value, most); }

typedef struct {
    int id[3], size[3];
} Item;

#define kernel static inline __attribute__((always_inline))
#define global
#define constant const
#define get_global_id(dimension) item.id[dimension]
#define get_global_size(dimension) item.size[dimension]

/* These give each kernel its work-item as one more parameter. */
#define fir(...) fir(Item item, __VA_ARGS__)
#define dct(...) dct(Item item, __VA_ARGS__)
#define sad(...) sad(Item item, __VA_ARGS__)
#define convolution(...) convolution(Item item, __VA_ARGS__)
#define sobel(...) sobel(Item item, __VA_ARGS__)
#define blend(...) blend(Item item, __VA_ARGS__)
#define matmul16(...) matmul16(Item item, __VA_ARGS__)
#define matmul32(...) matmul32(Item item, __VA_ARGS__)
#define crc32(...) crc32(Item item, __VA_ARGS__)
#define cordic(...) cordic(Item item, __VA_ARGS__)
#include "kernels.cl"
#undef global

static int extent(const Job *job, unsigned dimension) { return dimension < job->dimensions ? job->global[dimension] : 1; }

static int last_integer(const Job *job) { return *(const int *)job->arguments[job->argument_count - 1].contents; }

#define RUNNER(name, ...)                                                                       \
    void run_##name(const Job *job, void *out) {                                                \
        const void *first = job->arguments[1].contents, *second = job->arguments[2].contents;   \
        int last = last_integer(job), width = extent(job, 0), height = extent(job, 1);          \
        (void)second, (void)last;                                                               \
        for (int z = 0, depth = extent(job, 2); z < depth; z++)                                 \
            for (int y = 0; y < height; y++)                                                    \
                for (int x = 0; x < width; x++)                                                 \
                    (name)((Item){{x, y, z}, {width, height, depth}}, out, __VA_ARGS__);        \
    }

RUNNER(fir, first, second)
RUNNER(dct, first, second)
RUNNER(sad, first, second, last)
RUNNER(convolution, first, second, last)
RUNNER(sobel, first, last)
RUNNER(blend, first, second, last)
RUNNER(matmul16, first, second, last)
RUNNER(matmul32, first, second, last)
RUNNER(crc32, first)
RUNNER(cordic, first, second)
