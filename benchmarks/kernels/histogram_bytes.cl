#define BINS 256

__kernel void histogram_bytes(__global uint *histogram, __global const uchar *data, int n) {
    __local uint bins[BINS];
    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        bins[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_inc(&bins[data[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        atomic_add(&histogram[bin], bins[bin]);
}
