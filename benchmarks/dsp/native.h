/* The kernels as plain C. */
#ifndef NATIVE_H
#define NATIVE_H

#include "../host/job.h"

/* Runs a job's whole grid, with the first argument's memory in its place. */
typedef void Native(const Job *job, void *out);

Native run_fir, run_dct, run_sad, run_convolution, run_sobel, run_blend, run_matmul16, run_matmul32, run_crc32, run_cordic;

#endif
