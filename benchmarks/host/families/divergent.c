/* Loops whose length differs between neighbouring work-items. */
#include "../catalogue.h"
#include "../data.h"

static int32_t escape_time(float cx, float cy, int limit) {
    float x = 0, y = 0;
    int count = 0;
    for (; count < limit && x * x + y * y <= 4; count++) {
        float next_x = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next_x;
    }
    return count;
}

void describe_mandelbrot(Job *job) {
    enum { LIMIT = 256 };
    int side = job_size(job, 768, 32);
    const float left = -2, top = -1.25f, step = 2.5f / side;
    int32_t *counts = zeroed(side * side, sizeof *counts);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            counts[y * side + x] = escape_time(left + x * step, top + y * step, LIMIT);
    expect_exactly(job, counts, side * side * sizeof *counts);
    pass_int(job, side);
    pass_float(job, left);
    pass_float(job, top);
    pass_float(job, step);
    pass_int(job, LIMIT);
    add_dimension(job, side, 16);
    add_dimension(job, side, 16);
}

void describe_collatz(Job *job) {
    size_t n = job_size(job, 1 << 17, 1 << 8);
    const uint64_t first = 1000000;
    uint32_t *steps = zeroed(n, sizeof *steps);
    for (size_t i = 0; i < n; i++)
        for (uint64_t value = first + i; value != 1; value = value % 2 ? 3 * value + 1 : value / 2)
            steps[i]++;
    expect_exactly(job, steps, n * sizeof *steps);
    pass_long(job, first);
    add_dimension(job, n, ANY_GROUP);
}
