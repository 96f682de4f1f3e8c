/* Tree reductions in local memory. */
#include "../catalogue.h"
#include "../data.h"

void describe_reduce_sum(Job *job) {
    enum { GROUP = 256 };
    size_t n = job_size(job, 2000000, 2000), groups = (n + GROUP - 1) / GROUP;
    float *in = random_floats(n, 0, 1), *partial = zeroed(groups, sizeof *partial);
    for (size_t i = 0; i < n; i++)
        partial[i / GROUP] += in[i];
    expect_floats(job, partial, groups, 1e-5);
    pass_input(job, in, n * sizeof *in);
    pass_local(job, GROUP * sizeof(float));
    pass_int(job, n);
    add_dimension(job, n, GROUP);
}

void describe_reduce_argmax(Job *job) {
    enum { GROUP = 128 };
    size_t n = job_size(job, 10000000, 8000), groups = job_size(job, 5000, 4);
    int32_t *in = random_bytes(n * sizeof *in), *values = zeroed(groups, sizeof *values);
    uint32_t *indices = zeroed(groups, sizeof *indices);
    for (size_t group = 0; group < groups; group++)
        values[group] = INT32_MIN;
    for (size_t i = 0; i < n; i++) {
        size_t group = i / GROUP % groups;
        if (in[i] > values[group]) {
            values[group] = in[i];
            indices[group] = i;
        }
    }
    expect_exactly(job, values, groups * sizeof *values);
    expect_exactly(job, indices, groups * sizeof *indices);
    pass_input(job, in, n * sizeof *in);
    pass_int(job, n);
    add_dimension(job, groups * GROUP, GROUP);
}
