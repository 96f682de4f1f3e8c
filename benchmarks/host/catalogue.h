/* Every benchmark. Kernel NAME is in kernels/NAME.cl, and describe_NAME, under families/, sets up its launch. */
#ifndef CATALOGUE_H
#define CATALOGUE_H

#include "job.h"

#define CATALOGUE(ROW)                  \
    ROW(streaming, saxpy)               \
    ROW(streaming, triad_strided)       \
    ROW(streaming, blend_pixels)        \
    ROW(matmul, matmul_naive)           \
    ROW(matmul, dgemm_naive)            \
    ROW(tiled, matmul_tiled)            \
    ROW(tiled, matmul_registers)        \
    ROW(reduction, reduce_sum)          \
    ROW(reduction, reduce_argmax)       \
    ROW(scan, scan_inclusive)           \
    ROW(scan, scan_exclusive)           \
    ROW(stencil, heat_step)             \
    ROW(stencil, convolve_clamped)      \
    ROW(divergent, mandelbrot)          \
    ROW(divergent, collatz)             \
    ROW(math, black_scholes)            \
    ROW(math, great_circle)             \
    ROW(math, damped_waves)             \
    ROW(gravity, nbody)                 \
    ROW(gravity, nbody_tiled)           \
    ROW(atomics, histogram_bytes)       \
    ROW(atomics, histogram_weighted)    \
    ROW(sparse, spmv_rows)              \
    ROW(sparse, spmv_teams)             \
    ROW(hashing, hash32)                \
    ROW(hashing, hash64)                \
    ROW(transpose, transpose_square)    \
    ROW(transpose, transpose_strips)    \
    ROW(large, chacha20)                \
    ROW(large, lattice_boltzmann)

/* The five features of OpenCL 2.0. These kernels are in kernels/opencl2. */
#define OPENCL2_CATALOGUE(ROW)    \
    ROW(svm, tree_search)         \
    ROW(svm, list_walk)           \
    ROW(generic, generic_known)   \
    ROW(generic, generic_chosen)  \
    ROW(enqueue, enqueue_bands)   \
    ROW(enqueue, enqueue_tree)    \
    ROW(pipes, pipe_packets)      \
    ROW(pipes, pipe_reserved)     \
    ROW(c11_atomics, atomic_bins) \
    ROW(c11_atomics, atomic_set)

#define DECLARE(family, kernel) void describe_##kernel(Job *job);
CATALOGUE(DECLARE)
OPENCL2_CATALOGUE(DECLARE)
#undef DECLARE

#endif
