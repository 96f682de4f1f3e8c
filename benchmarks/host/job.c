#include "job.h"

#include <assert.h>
#include <string.h>

#include "data.h"

size_t job_size(const Job *job, size_t full, size_t small) { return job->small ? small : full; }

void *shared_memory(Job *job, size_t bytes) {
    assert(job->shared == NULL);
    job->shared = clSVMAlloc(job->device->context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, bytes, 0);
    check(job->shared ? CL_SUCCESS : CL_OUT_OF_RESOURCES, "clSVMAlloc");
    return job->shared;
}

static Argument *add(Job *job, Argument argument) {
    assert(job->argument_count < MAX_ARGUMENTS);
    job->arguments[job->argument_count] = argument;
    return &job->arguments[job->argument_count++];
}

static void pass_value(Job *job, const void *value, size_t bytes) {
    add(job, (Argument){.role = BY_VALUE, .bytes = bytes, .contents = memcpy(zeroed(1, bytes), value, bytes)});
}

void pass_int(Job *job, int32_t value) { pass_value(job, &value, sizeof value); }

void pass_long(Job *job, int64_t value) { pass_value(job, &value, sizeof value); }

void pass_float(Job *job, float value) { pass_value(job, &value, sizeof value); }

void pass_double(Job *job, double value) { pass_value(job, &value, sizeof value); }

void pass_local(Job *job, size_t bytes) { add(job, (Argument){.role = LOCAL_MEMORY, .bytes = bytes}); }

void pass_input(Job *job, const void *contents, size_t bytes) {
    add(job, (Argument){.role = INPUT, .bytes = bytes, .contents = contents});
}

void pass_scratch(Job *job, size_t bytes) { add(job, (Argument){.role = SCRATCH, .bytes = bytes}); }

void pass_pointer(Job *job, const void *pointer) { add(job, (Argument){.role = POINTER, .contents = pointer}); }

void pass_pipe(Job *job, size_t packet_bytes, size_t packets) {
    add(job, (Argument){.role = PIPE, .bytes = packet_bytes, .packets = packets});
}

static Argument *expect(Job *job, const void *expected, size_t bytes, Comparison comparison, double tolerance) {
    Argument output = {
        .role = OUTPUT, .bytes = bytes, .expected = expected, .comparison = comparison, .tolerance = tolerance};
    return add(job, output);
}

Argument *expect_exactly(Job *job, const void *expected, size_t bytes) {
    assert(bytes % sizeof(uint32_t) == 0);
    return expect(job, expected, bytes, EXACT, 0);
}

Argument *expect_floats(Job *job, const float *expected, size_t count, double tolerance) {
    return expect(job, expected, count * sizeof(float), FLOATS, tolerance);
}

Argument *expect_doubles(Job *job, const double *expected, size_t count, double tolerance) {
    return expect(job, expected, count * sizeof(double), DOUBLES, tolerance);
}

void add_dimension(Job *job, size_t items, size_t group) {
    assert(job->dimensions < 3);
    job->global[job->dimensions] = group == ANY_GROUP ? items : (items + group - 1) / group * group;
    job->local[job->dimensions++] = group;
}
