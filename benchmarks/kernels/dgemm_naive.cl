#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// C = alpha A B' + beta C, where A is m x depth and B is n x depth.
__kernel void dgemm_naive(__global double *c, __global const double *a, __global const double *b, uint m, uint n,
                          uint depth, double alpha, double beta) {
    uint col = get_global_id(0);
    uint row = get_global_id(1);
    if (row >= m || col >= n)
        return;
    double sum = 0;
    for (uint k = 0; k < depth; ++k)
        sum += a[row * depth + k] * b[col * depth + k];
    c[row * n + col] = alpha * sum + beta * c[row * n + col];
}
