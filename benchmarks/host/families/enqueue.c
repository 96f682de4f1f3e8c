/* Kernels that launch kernels: a few large ones, and over a thousand tiny ones. */
#include "../catalogue.h"
#include "../data.h"

void describe_enqueue_bands(Job *job) {
    enum { BANDS = 16 };
    size_t band = job_size(job, 1 << 18, 100), count = BANDS * band;
    uint32_t *in = random_bytes(count * sizeof *in), *out = zeroed(count, sizeof *out);
    for (size_t i = 0; i < count; i++) {
        out[i] = in[i];
        for (int round = 0; round < 8; round++)
            out[i] = (out[i] ^ (out[i] >> 15)) * 0x2c1b3c6du;
    }
    job->enqueues = true;
    expect_exactly(job, out, count * sizeof *out);
    pass_input(job, in, count * sizeof *in);
    pass_int(job, band);
    add_dimension(job, BANDS, ANY_GROUP);
}

void describe_enqueue_tree(Job *job) {
    uint32_t count = job_size(job, 4096, 64), *paths = zeroed(count, sizeof *paths);
    for (uint32_t i = 0; i < count; i++) {
        paths[i] = 1;
        for (uint32_t size = count / 4; size > 0; size /= 4)
            paths[i] = paths[i] * 7 + i / size % 4;
    }
    job->enqueues = true;
    expect_exactly(job, paths, count * sizeof *paths);
    pass_int(job, count);
    add_dimension(job, 4, ANY_GROUP);
}
