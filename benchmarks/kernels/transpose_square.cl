#define TILE 16

__kernel void transpose_square(__global float *out, __global const float *in, int width, int height) {
    __local float tile[TILE][TILE + 1];
    int tx = get_local_id(0), ty = get_local_id(1);
    tile[ty][tx] = in[get_global_id(1) * width + get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    int x = get_group_id(1) * TILE + tx;
    int y = get_group_id(0) * TILE + ty;
    out[y * height + x] = tile[tx][ty];
}
