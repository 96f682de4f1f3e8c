/* The description of one launch: its arguments, its grid and the results that it must give. */
#ifndef JOB_H
#define JOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_ARGUMENTS = 12 };

typedef enum { BY_VALUE, LOCAL_MEMORY, INPUT, OUTPUT } Role;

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
} Argument;

typedef struct {
    bool small;
    Argument arguments[MAX_ARGUMENTS];
    unsigned argument_count;
    unsigned dimensions;
    size_t global[3];
    size_t local[3];
} Job;

/* As a local size: pass NULL and let the platform choose. */
enum { ANY_GROUP = 0 };

size_t job_size(const Job *job, size_t full, size_t small);

/* Each of these adds the kernel's next argument. */
void pass_int(Job *job, int32_t value);
void pass_long(Job *job, int64_t value);
void pass_float(Job *job, float value);
void pass_double(Job *job, double value);
void pass_local(Job *job, size_t bytes);
void pass_input(Job *job, const void *contents, size_t bytes);
Argument *expect_exactly(Job *job, const void *expected, size_t bytes);
Argument *expect_floats(Job *job, const float *expected, size_t count, double tolerance);
Argument *expect_doubles(Job *job, const double *expected, size_t count, double tolerance);

/* Adds the grid's next dimension, rounded up to whole groups. */
void add_dimension(Job *job, size_t items, size_t group);

#endif
