/* Kernels that do little but move memory. */
#include "../catalogue.h"
#include "../data.h"

void describe_saxpy(Job *job) {
    size_t n = job_size(job, 8000003, 8003);
    const float a = 2.5f;
    float *x = random_floats(n, -1, 1), *y = random_floats(n, -1, 1), *out = zeroed(n, sizeof *out);
    for (size_t i = 0; i < n; i++)
        out[i] = a * x[i] + y[i];
    expect_floats(job, out, n, 1e-6);
    pass_input(job, x, n * sizeof *x);
    pass_input(job, y, n * sizeof *y);
    pass_float(job, a);
    pass_int(job, n);
    add_dimension(job, n, 256);
}

void describe_triad_strided(Job *job) {
    size_t n = job_size(job, 4000000, 12000);
    const double scalar = 0.4;
    double *b = random_doubles(n, -1, 1), *c = random_doubles(n, -1, 1), *a = zeroed(n, sizeof *a);
    for (size_t i = 0; i < n; i++)
        a[i] = b[i] + scalar * c[i];
    expect_doubles(job, a, n, 1e-15);
    pass_input(job, b, n * sizeof *b);
    pass_input(job, c, n * sizeof *c);
    pass_double(job, scalar);
    pass_long(job, n);
    add_dimension(job, n / 8, 128);
}

void describe_blend_pixels(Job *job) {
    size_t pixels = job_size(job, 3840 * 2160, 96 * 54), bytes = 4 * pixels;
    const unsigned weight = 77;
    uint8_t *front = random_bytes(bytes), *back = random_bytes(bytes), *out = zeroed(bytes, 1);
    for (size_t i = 0; i < bytes; i++)
        out[i] = (front[i] * weight + back[i] * (256 - weight)) / 256;
    expect_exactly(job, out, bytes);
    pass_input(job, front, bytes);
    pass_input(job, back, bytes);
    pass_int(job, weight);
    add_dimension(job, pixels, ANY_GROUP);
}
