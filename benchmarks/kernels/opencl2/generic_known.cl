// One function serves global, local and private arrays. Each call's space is plain to see.
float smooth(const float *row, int i) {
    return 0.25f * row[i] + 0.5f * row[i + 1] + 0.25f * row[i + 2];
}

kernel void generic_known(global float *out, global const float *in) {
    local float tile[128 + 4];
    int me = get_local_id(0), i = get_global_id(0);
    tile[me] = smooth(in, i);
    if (me < 4)
        tile[128 + me] = smooth(in, i + 128);
    barrier(CLK_LOCAL_MEM_FENCE);
    float own[3] = {smooth(tile, me), smooth(tile, me + 1), smooth(tile, me + 2)};
    out[i] = smooth(own, 0);
}
