#define BLOCK 256

// Blelloch's scan of each block, with two elements for each work-item.
__kernel void scan_exclusive(__global uint *out, __global const uint *in) {
    __local uint tree[BLOCK];
    uint lid = get_local_id(0);
    uint base = get_group_id(0) * BLOCK;
    tree[2 * lid] = in[base + 2 * lid];
    tree[2 * lid + 1] = in[base + 2 * lid + 1];

    uint span = 1;
    for (uint active = BLOCK / 2; active > 0; active >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < active)
            tree[span * (2 * lid + 2) - 1] += tree[span * (2 * lid + 1) - 1];
        span <<= 1;
    }
    if (lid == 0)
        tree[BLOCK - 1] = 0;
    for (uint active = 1; active < BLOCK; active <<= 1) {
        span >>= 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < active) {
            uint left = span * (2 * lid + 1) - 1;
            uint right = left + span;
            uint carried = tree[left];
            tree[left] = tree[right];
            tree[right] += carried;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[base + 2 * lid] = tree[2 * lid];
    out[base + 2 * lid + 1] = tree[2 * lid + 1];
}
