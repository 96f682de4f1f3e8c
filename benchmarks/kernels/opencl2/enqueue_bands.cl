// Each work-item launches one large child.
kernel void enqueue_bands(global uint *out, global const uint *in, int band) {
    int first = get_global_id(0) * band;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(band), ^{
        int i = first + get_global_id(0);
        uint x = in[i];
        for (int round = 0; round < 8; round++)
            x = (x ^ (x >> 15)) * 0x2c1b3c6du;
        out[i] = x;
    });
}
