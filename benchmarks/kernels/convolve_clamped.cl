// A square filter of any radius; pixels beyond the edge repeat the edge.
__kernel void convolve_clamped(__global float *out, __global const float *in, __constant float *weights, int width,
                               int height, int radius) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    float sum = 0.0f;
    for (int dy = -radius; dy <= radius; dy++) {
        int row = clamp(y + dy, 0, height - 1);
        for (int dx = -radius; dx <= radius; dx++) {
            int col = clamp(x + dx, 0, width - 1);
            sum += in[row * width + col] * weights[(dy + radius) * (2 * radius + 1) + dx + radius];
        }
    }
    out[y * width + x] = sum;
}
