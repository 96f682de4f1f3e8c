#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// A grid-stride loop: the grid is smaller than the arrays.
__kernel void triad_strided(__global double *restrict a, __global const double *restrict b,
                            __global const double *restrict c, double scalar, ulong n) {
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        a[i] = b[i] + scalar * c[i];
}
