/* Prefix sums within blocks. */
#include "../catalogue.h"
#include "../data.h"

enum { BLOCK = 256 };

static void block_sums(Job *job, size_t n, bool inclusive) {
    uint32_t *in = random_bytes(n * sizeof *in), *out = zeroed(n, sizeof *out);
    for (size_t start = 0; start < n; start += BLOCK) {
        uint32_t sum = 0;
        for (size_t i = start; i < start + BLOCK; i++) {
            out[i] = inclusive ? sum + in[i] : sum;
            sum += in[i];
        }
    }
    expect_exactly(job, out, n * sizeof *out);
    pass_input(job, in, n * sizeof *in);
}

void describe_scan_inclusive(Job *job) {
    size_t n = job_size(job, 1 << 21, 1 << 10);
    block_sums(job, n, true);
    pass_local(job, BLOCK * sizeof(uint32_t));
    add_dimension(job, n, BLOCK);
}

void describe_scan_exclusive(Job *job) {
    size_t n = job_size(job, 1 << 21, 1 << 11);
    block_sums(job, n, false);
    add_dimension(job, n / 2, BLOCK / 2);
}
