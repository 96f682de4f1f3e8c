/* Builds, launches, times and verifies one kernel, by the same rule on every platform. */
#ifndef MEASURE_H
#define MEASURE_H

#include "device.h"
#include "job.h"

typedef struct {
    /* After the first launch, launches go on until both of these are reached. */
    long launches;
    double seconds;
    /* Print each launch's time on standard error, to show warm-up. */
    bool trace;
} LaunchRule;

typedef struct {
    double build_seconds;
    double first_seconds;
    double best_seconds;
    long launches;
    bool correct;
} Measurement;

Measurement measure(const Device *device, Code code, const char *name, const Job *job, LaunchRule rule);

#endif
