/* The description of one launch: its arguments, its grid and the results that it must give. */
#ifndef JOB_H
#define JOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "device.h"

enum { MAX_ARGUMENTS = 12 };

typedef enum { BY_VALUE, LOCAL_MEMORY, INPUT, OUTPUT, SCRATCH, POINTER, PIPE } Role;

/* EXACT compares 32-bit words bit for bit; the others allow an error of tolerance * (1 + |expected|). */
typedef enum { EXACT, FLOATS, DOUBLES } Comparison;

typedef struct {
    Role role;
    size_t bytes;
    /* A value, or a buffer's contents before each launch. NULL for an output that the kernel only writes. */
    const void *contents;
    const void *expected;
    Comparison comparison;
    double tolerance;
    /* How many packets a pipe holds, each of the given bytes. */
    size_t packets;
} Argument;

typedef struct {
    const Device *device;
    bool small;
    
    /* Whether each launch starts with the kernel "prepare", on the same grid and arguments. */
    bool prepares;
    /* Whether the kernel needs a default device queue. */
    bool enqueues;
    void *shared;
    Argument arguments[MAX_ARGUMENTS];
    unsigned argument_count;
    unsigned dimensions;
    size_t global[3];
    size_t local[3];
} Job;

/* As a local size: pass NULL and let the platform choose. */
enum { ANY_GROUP = 0 };

size_t job_size(const Job *job, size_t full, size_t small);

/* The job's one fine-grained shared allocation. */
void *shared_memory(Job *job, size_t bytes);

/* Each of these adds the kernel's next argument. */
void pass_int(Job *job, int32_t value);
void pass_long(Job *job, int64_t value);
void pass_float(Job *job, float value);
void pass_double(Job *job, double value);
void pass_local(Job *job, size_t bytes);
void pass_input(Job *job, const void *contents, size_t bytes);
void pass_scratch(Job *job, size_t bytes);
void pass_pointer(Job *job, const void *pointer);
void pass_pipe(Job *job, size_t packet_bytes, size_t packets);
Argument *expect_exactly(Job *job, const void *expected, size_t bytes);
Argument *expect_floats(Job *job, const float *expected, size_t count, double tolerance);
Argument *expect_doubles(Job *job, const double *expected, size_t count, double tolerance);

/* Adds the grid's next dimension, rounded up to whole groups. */
void add_dimension(Job *job, size_t items, size_t group);

#endif
