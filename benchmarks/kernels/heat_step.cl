// One five-point step of the heat equation. The border keeps its values.
__kernel void heat_step(__global float *next, __global const float *now, int width, int height, float rate) {
    int x = get_global_id(0);
    int y = get_global_id(1);
    int at = y * width + x;
    if (x > 0 && x < width - 1 && y > 0 && y < height - 1)
        next[at] = now[at] + rate * (now[at - 1] + now[at + 1] + now[at - width] + now[at + width] - 4.0f * now[at]);
    else
        next[at] = now[at];
}
