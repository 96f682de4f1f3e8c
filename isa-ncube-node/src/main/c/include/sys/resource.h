#pragma once

#include <sys/time.h>

#define RUSAGE_SELF 0

struct rusage {
    struct timeval ru_utime, ru_stime;
};

int getrusage(int who, struct rusage *);
