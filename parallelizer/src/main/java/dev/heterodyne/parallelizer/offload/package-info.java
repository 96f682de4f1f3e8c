/** Maps the parallel loops of a C program to kernels, and writes it as OpenCL or CUDA. */
@NullMarked
package dev.heterodyne.parallelizer.offload;

import org.jspecify.annotations.NullMarked;
