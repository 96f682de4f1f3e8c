/* Generic pointers, whose space the compiler can and cannot know. */
#include "../catalogue.h"
#include "../data.h"

enum { GROUP = 128 };

void describe_generic_known(Job *job) {
    enum { PASSES = 3 };
    size_t count = job_size(job, 1 << 22, 1024), padded = count + 2 * PASSES;
    float *in = random_floats(padded, -1, 1), *smoothed = in;
    for (int pass = 1; pass <= PASSES; pass++) {
        float *row = smoothed;
        smoothed = zeroed(padded, sizeof *smoothed);
        for (size_t i = 0; i < padded - 2 * pass; i++)
            smoothed[i] = 0.25f * row[i] + 0.5f * row[i + 1] + 0.25f * row[i + 2];
    }
    expect_floats(job, smoothed, count, 1e-6);
    pass_input(job, in, padded * sizeof *in);
    add_dimension(job, count, GROUP);
}

void describe_generic_chosen(Job *job) {
    enum { LENGTH = 16 };
    size_t count = job_size(job, 1 << 19, 1024);
    uint32_t *in = random_bytes(count * sizeof *in), *out = zeroed(count, sizeof *out);
    for (size_t i = 0; i < count; i++) {
        uint32_t space = in[i] % 3, start = i / LENGTH * LENGTH;
        for (uint32_t k = 0; k < LENGTH; k++)
            out[i] = out[i] * 5 + (space == 0 ? in[start + k] : space == 1 ? 3 * (start % GROUP + k) : i + k);
    }
    expect_exactly(job, out, count * sizeof *out);
    pass_input(job, in, count * sizeof *in);
    pass_int(job, LENGTH);
    add_dimension(job, count, GROUP);
}
