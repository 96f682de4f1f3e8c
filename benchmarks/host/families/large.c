/* Long kernels without loops, which pass the limits of a just-in-time compiler. */
#include <stdlib.h>
#include <string.h>

#include "../catalogue.h"
#include "../data.h"

enum { WORDS = 16, DIRECTIONS = 19 };

static void add_xor_rotate(uint32_t *x, int sum, int addend, int mixed, int bits) {
    x[sum] += x[addend];
    x[mixed] ^= x[sum];
    x[mixed] = x[mixed] << bits | x[mixed] >> (32 - bits);
}

static void chacha_rounds(uint32_t *x) {
    for (int round = 0; round < 20; round++) {
        int slant = round % 2;
        for (int a = 0; a < 4; a++) {
            int b = 4 + (a + slant) % 4, c = 8 + (a + 2 * slant) % 4, d = 12 + (a + 3 * slant) % 4;
            add_xor_rotate(x, a, b, d, 16);
            add_xor_rotate(x, c, d, b, 12);
            add_xor_rotate(x, a, b, d, 8);
            add_xor_rotate(x, c, d, b, 7);
        }
    }
}

void describe_chacha20(Job *job) {
    size_t blocks = job_size(job, 400000, 128);
    uint32_t *initial = random_bytes(WORDS * sizeof *initial), *stream = zeroed(WORDS * blocks, sizeof *stream);
    for (size_t block = 0; block < blocks; block++) {
        uint32_t start[WORDS], x[WORDS];
        memcpy(start, initial, sizeof start);
        start[12] += block;
        memcpy(x, start, sizeof x);
        chacha_rounds(x);
        for (int w = 0; w < WORDS; w++)
            stream[w * blocks + block] = x[w] + start[w];
    }
    expect_exactly(job, stream, WORDS * blocks * sizeof *stream);
    pass_input(job, initial, WORDS * sizeof *initial);
    add_dimension(job, blocks, 64);
}

static const int VELOCITY[DIRECTIONS][3] = {
    {0, 0, 0},  {1, 0, 0},   {-1, 0, 0}, {0, 1, 0},   {0, -1, 0}, {0, 0, 1},  {0, 0, -1},
    {1, 1, 0},  {-1, -1, 0}, {1, -1, 0}, {-1, 1, 0},  {1, 0, 1},  {-1, 0, -1}, {1, 0, -1},
    {-1, 0, 1}, {0, 1, 1},   {0, -1, -1}, {0, 1, -1}, {0, -1, 1},
};

static void stream_and_collide(float *next, const float *now, int side, int cell, double omega) {
    static const double WEIGHT_BY_STEPS[] = {1.0 / 3, 1.0 / 18, 1.0 / 36};
    int cells = side * side * side;
    double f[DIRECTIONS], density = 0, momentum[3] = {0};
    for (int q = 0; q < DIRECTIONS; q++) {
        const int *e = VELOCITY[q];
        f[q] = now[q * cells + cell - ((e[2] * side + e[1]) * side + e[0])];
        density += f[q];
        for (int axis = 0; axis < 3; axis++)
            momentum[axis] += e[axis] * f[q];
    }
    double ux = momentum[0] / density, uy = momentum[1] / density, uz = momentum[2] / density;
    for (int q = 0; q < DIRECTIONS; q++) {
        const int *e = VELOCITY[q];
        double along = e[0] * ux + e[1] * uy + e[2] * uz, weight = WEIGHT_BY_STEPS[abs(e[0]) + abs(e[1]) + abs(e[2])];
        double balance = weight * density * (1 + 3 * along + 4.5 * along * along - 1.5 * (ux * ux + uy * uy + uz * uz));
        next[q * cells + cell] = f[q] + omega * (balance - f[q]);
    }
}

void describe_lattice_boltzmann(Job *job) {
    int inner = job_size(job, 80, 8), side = inner + 2;
    size_t n = DIRECTIONS * side * side * side;
    const float omega = 1.2f;
    float *now = random_floats(n, 0.5f, 1), *next = zeroed(n, sizeof *next);
    for (int z = 1; z <= inner; z++)
        for (int y = 1; y <= inner; y++)
            for (int x = 1; x <= inner; x++)
                stream_and_collide(next, now, side, (z * side + y) * side + x, omega);
    expect_floats(job, next, n, 1e-5)->contents = zeroed(n, sizeof *next);
    pass_input(job, now, n * sizeof *now);
    pass_int(job, side);
    pass_float(job, omega);
    add_dimension(job, inner, inner);
    add_dimension(job, inner, 2);
    add_dimension(job, inner, 1);
}
