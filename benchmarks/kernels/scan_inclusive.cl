// The Hillis-Steele scan of each work-group's elements.
__kernel void scan_inclusive(__global uint *out, __global const uint *in, __local uint *scratch) {
    int gid = get_global_id(0);
    int lid = get_local_id(0);
    scratch[lid] = in[gid];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int offset = 1; offset < get_local_size(0); offset *= 2) {
        uint before = lid >= offset ? scratch[lid - offset] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        scratch[lid] += before;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[gid] = scratch[lid];
}
