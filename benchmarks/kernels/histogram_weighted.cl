// One sample for each work-item. Samples outside [0, 1) count towards the nearest bin.
__kernel void histogram_weighted(__global uint *totals, __global const float *samples, __global const uint *weights,
                                 __local uint *bins, uint bin_count, uint n) {
    size_t gid = get_global_id(0);
    size_t lid = get_local_id(0);
    if (lid < bin_count)
        bins[lid] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (gid < n) {
        int bin = clamp((int)(samples[gid] * bin_count), 0, (int)bin_count - 1);
        atomic_add(bins + bin, weights[gid]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < bin_count && bins[lid] != 0)
        atomic_add(totals + lid, bins[lid]);
}
