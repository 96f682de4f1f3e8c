/* One kernel fills a pipe and the next empties it. Packets carry their index, since their order is open. */
#include "../catalogue.h"
#include "../data.h"

static void through_a_pipe(Job *job, size_t count) {
    uint32_t *in = random_bytes(count * sizeof *in), *out = zeroed(count, sizeof *out);
    for (size_t i = 0; i < count; i++)
        out[i] = ~in[i];
    job->prepares = true;
    expect_exactly(job, out, count * sizeof *out);
    pass_input(job, in, count * sizeof *in);
    pass_pipe(job, 2 * sizeof(uint32_t), count);
    add_dimension(job, count, 128);
}

void describe_pipe_packets(Job *job) { through_a_pipe(job, job_size(job, 1 << 18, 512)); }

void describe_pipe_reserved(Job *job) { through_a_pipe(job, job_size(job, 1 << 20, 512)); }
