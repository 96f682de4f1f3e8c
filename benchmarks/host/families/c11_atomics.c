/* C11 atomic operations on global memory. */
#include "../catalogue.h"
#include "../data.h"

void describe_atomic_bins(Job *job) {
    enum { BINS = 4099 };
    size_t count = job_size(job, 1 << 19, 1024), bytes = BINS * sizeof(uint32_t);
    uint32_t *in = random_bytes(count * sizeof *in), *counts = zeroed(1, bytes), *greatest = zeroed(1, bytes);
    for (size_t i = 0; i < count; i++) {
        counts[in[i] % BINS]++;
        if (in[i] > greatest[in[i] % BINS])
            greatest[in[i] % BINS] = in[i];
    }
    expect_exactly(job, counts, bytes)->contents = zeroed(1, bytes);
    expect_exactly(job, greatest, bytes)->contents = zeroed(1, bytes);
    pass_input(job, in, count * sizeof *in);
    pass_int(job, BINS);
    add_dimension(job, count, 128);
}

void describe_atomic_set(Job *job) {
    size_t count = job_size(job, 1 << 19, 1024);
    uint32_t *keys = zeroed(count, sizeof *keys), *distinct = zeroed(1, sizeof *distinct);
    bool *seen = zeroed(count + 1, sizeof *seen);
    for (size_t i = 0; i < count; i++) {
        keys[i] = 1 + random_below(count);
        *distinct += !seen[keys[i]];
        seen[keys[i]] = true;
    }
    job->prepares = true;
    expect_exactly(job, distinct, sizeof *distinct);
    pass_scratch(job, 2 * count * sizeof(uint32_t));
    pass_input(job, keys, count * sizeof *keys);
    add_dimension(job, count, 128);
}
