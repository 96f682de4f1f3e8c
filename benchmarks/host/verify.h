/* Compares what a kernel wrote with the reference. */
#ifndef VERIFY_H
#define VERIFY_H

#include "job.h"

/* Names the first wrong element on standard error, after the given context. */
bool matches_reference(const Argument *output, const void *actual, const char *context);

#endif
