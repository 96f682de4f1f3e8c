/* Matrix transposes through local memory. */
#include "../catalogue.h"
#include "../data.h"

static void transposed(Job *job, size_t width, size_t height) {
    size_t n = width * height;
    float *in = random_floats(n, -1, 1), *out = zeroed(n, sizeof *out);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++)
            out[x * height + y] = in[y * width + x];
    expect_floats(job, out, n, 0);
    pass_input(job, in, n * sizeof *in);
    pass_int(job, width);
    pass_int(job, height);
}

void describe_transpose_square(Job *job) {
    size_t side = job_size(job, 2048, 64);
    transposed(job, side, side);
    add_dimension(job, side, 16);
    add_dimension(job, side, 16);
}

void describe_transpose_strips(Job *job) {
    enum { TILE = 32, ROWS = 8 };
    size_t width = job_size(job, 2500, 100), height = job_size(job, 1500, 60);
    transposed(job, width, height);
    add_dimension(job, width, TILE);
    add_dimension(job, (height + TILE - 1) / TILE * ROWS, ROWS);
}
