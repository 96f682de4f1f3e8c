/* Two-dimensional stencils. */
#include "../catalogue.h"
#include "../data.h"

void describe_heat_step(Job *job) {
    size_t width = job_size(job, 2560, 80), height = job_size(job, 2048, 64), n = width * height;
    const float rate = 0.2f;
    float *now = random_floats(n, 0, 1), *next = zeroed(n, sizeof *next);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t at = y * width + x;
            next[at] = now[at];
            if (x > 0 && x < width - 1 && y > 0 && y < height - 1)
                next[at] += rate * (now[at - 1] + now[at + 1] + now[at - width] + now[at + width] - 4 * now[at]);
        }
    }
    expect_floats(job, next, n, 1e-5);
    pass_input(job, now, n * sizeof *now);
    pass_int(job, width);
    pass_int(job, height);
    pass_float(job, rate);
    add_dimension(job, width, 16);
    add_dimension(job, height, 16);
}

static int nearest_inside(int at, int size) { return at < 0 ? 0 : at >= size ? size - 1 : at; }

void describe_convolve_clamped(Job *job) {
    enum { RADIUS = 2, SIDE = 2 * RADIUS + 1 };
    int width = job_size(job, 1000, 30), height = job_size(job, 750, 22), n = width * height;
    float *in = random_floats(n, 0, 1), *weights = random_floats(SIDE * SIDE, -1, 1), *out = zeroed(n, sizeof *out);
    for (int at = 0; at < n; at++) {
        for (int tap = 0; tap < SIDE * SIDE; tap++) {
            int row = nearest_inside(at / width + tap / SIDE - RADIUS, height);
            int col = nearest_inside(at % width + tap % SIDE - RADIUS, width);
            out[at] += in[row * width + col] * weights[tap];
        }
    }
    expect_floats(job, out, n, 1e-5);
    pass_input(job, in, n * sizeof *in);
    pass_input(job, weights, SIDE * SIDE * sizeof *weights);
    pass_int(job, width);
    pass_int(job, height);
    pass_int(job, RADIUS);
    add_dimension(job, width, 32);
    add_dimension(job, height, 8);
}
