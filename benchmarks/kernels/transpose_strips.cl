#define TILE 32
#define ROWS 8

// A group of TILE x ROWS work-items moves a TILE x TILE piece of a matrix of any shape.
__kernel void transpose_strips(__global float *out, __global const float *in, uint width, uint height) {
    __local float tile[TILE * (TILE + 1)];
    uint tx = get_local_id(0), ty = get_local_id(1);
    uint x = get_group_id(0) * TILE + tx;
    uint y = get_group_id(1) * TILE + ty;
    for (uint j = 0; j < TILE; j += ROWS)
        if (x < width && y + j < height)
            tile[(ty + j) * (TILE + 1) + tx] = in[(y + j) * width + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    x = get_group_id(1) * TILE + tx;
    y = get_group_id(0) * TILE + ty;
    for (uint j = 0; j < TILE; j += ROWS)
        if (x < height && y + j < width)
            out[(y + j) * height + x] = tile[tx * (TILE + 1) + ty + j];
}
