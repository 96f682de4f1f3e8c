// The data decide, for each work-item, which space a pointer points into.
kernel void generic_chosen(global uint *out, global uint *in, int length) {
    local uint shared[128];
    uint own[16];
    int me = get_local_id(0), i = get_global_id(0);
    shared[me] = 3 * me;
    for (int k = 0; k < 16; k++)
        own[k] = i + k;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint *places[3] = {in + i / 16 * 16, shared + me / 16 * 16, own};
    uint *p = places[in[i] % 3];
    uint sum = 0;
    for (int k = 0; k < length; k++)
        sum = sum * 5 + p[k];
    out[i] = sum;
}
