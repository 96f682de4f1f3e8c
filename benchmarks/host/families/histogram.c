/* Histograms gathered with local atomics and merged with global ones. */
#include "../catalogue.h"
#include "../data.h"

void describe_histogram_bytes(Job *job) {
    enum { BINS = 256, GROUP = 256 };
    size_t n = job_size(job, 1 << 22, 1 << 13);
    uint8_t *data = random_bytes(n);
    uint32_t *histogram = zeroed(BINS, sizeof *histogram);
    for (size_t i = 0; i < n; i++)
        histogram[data[i]]++;
    expect_exactly(job, histogram, BINS * sizeof *histogram)->contents = zeroed(BINS, sizeof *histogram);
    pass_input(job, data, n);
    pass_int(job, n);
    add_dimension(job, n / 32, GROUP);
}

void describe_histogram_weighted(Job *job) {
    enum { BINS = 32, GROUP = 256 };
    size_t n = job_size(job, 2000000, 4000);
    float *samples = random_floats(n, -0.1f, 1.1f);
    uint32_t *weights = zeroed(n, sizeof *weights), *totals = zeroed(BINS, sizeof *totals);
    for (size_t i = 0; i < n; i++) {
        weights[i] = random_below(100);
        totals[samples[i] < 0 ? 0 : samples[i] >= 1 ? BINS - 1 : (int)(samples[i] * BINS)] += weights[i];
    }
    expect_exactly(job, totals, BINS * sizeof *totals)->contents = zeroed(BINS, sizeof *totals);
    pass_input(job, samples, n * sizeof *samples);
    pass_input(job, weights, n * sizeof *weights);
    pass_local(job, BINS * sizeof(uint32_t));
    pass_int(job, BINS);
    pass_int(job, n);
    add_dimension(job, n, GROUP);
}
