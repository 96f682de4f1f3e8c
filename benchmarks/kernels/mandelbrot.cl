// The iteration is chaotic, so the counts can be verified only if every platform rounds alike.
#pragma OPENCL FP_CONTRACT OFF

__kernel void mandelbrot(__global int *counts, int width, float left, float top, float step, int limit) {
    int px = get_global_id(0);
    int py = get_global_id(1);
    float cx = left + px * step;
    float cy = top + py * step;
    float x = 0.0f, y = 0.0f;
    int count = 0;
    while (count < limit && x * x + y * y <= 4.0f) {
        float next_x = x * x - y * y + cx;
        y = 2.0f * x * y + cy;
        x = next_x;
        count++;
    }
    counts[py * width + px] = count;
}
