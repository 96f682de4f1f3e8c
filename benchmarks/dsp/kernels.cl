/* Signal and image kernels for the PACDUO. gcc compiles the same text, through native.c. */

enum { TAPS = 32, BLOCK = 16, SEARCH = 16, TILE = 16 };

/* A Q15 filter. */
kernel void fir(global short *out, global const short *in, constant short *taps) {
    int i = get_global_id(0), sum = 0;
    for (int k = 0; k < TAPS; k++)
        sum += in[i + k] * taps[k];
    out[i] = sum >> 15;
}

/* One pass of the 8 x 8 DCT: down each column of a row of blocks. */
kernel void dct(global short *out, global const short *in, constant short *cosines) {
    int x = get_global_id(0), top = get_global_id(1) * 8, width = get_global_size(0);
    short column[8];
    for (int k = 0; k < 8; k++)
        column[k] = in[(top + k) * width + x];
    for (int u = 0; u < 8; u++) {
        int sum = 0;
        for (int k = 0; k < 8; k++)
            sum += column[k] * cosines[u * 8 + k];
        out[(top + u) * width + x] = (sum + 2048) >> 12;
    }
}

/* Motion search: the sum of absolute differences of each block at each displacement. */
kernel void sad(global int *out, global const uchar *frame, global const uchar *reference, int width) {
    int dx = get_global_id(0), dy = get_global_id(1), block = get_global_id(2), sum = 0;
    for (int y = 0; y < BLOCK; y++)
        for (int x = 0; x < BLOCK; x++)
            sum += abs(frame[y * width + block * BLOCK + x] - reference[(y + dy) * width + block * BLOCK + x + dx]);
    out[(block * SEARCH + dy) * SEARCH + dx] = sum;
}

kernel void convolution(global uchar *out, global const uchar *in, constant char *weights, int pitch) {
    int x = get_global_id(0), y = get_global_id(1), sum = 0;
    for (int j = 0; j < 5; j++)
        for (int i = 0; i < 5; i++)
            sum += in[(y + j) * pitch + x + i] * weights[j * 5 + i];
    out[y * get_global_size(0) + x] = clamp(sum >> 8, 0, 255);
}

kernel void sobel(global uchar *out, global const uchar *in, int pitch) {
    int x = get_global_id(0), y = get_global_id(1);
    global const uchar *above = in + y * pitch + x, *level = above + pitch, *below = level + pitch;
    int across = above[2] + 2 * level[2] + below[2] - above[0] - 2 * level[0] - below[0];
    int down = below[0] + 2 * below[1] + below[2] - above[0] - 2 * above[1] - above[2];
    out[y * get_global_size(0) + x] = min((int)(abs(across) + abs(down)), 255);
}

kernel void blend(global uchar *out, global const uchar *front, global const uchar *back, int alpha) {
    int i = get_global_id(0);
    out[i] = (front[i] * alpha + back[i] * (256 - alpha)) >> 8;
}

kernel void matmul16(global int *c, global const short *a, global const short *b, int n) {
    int column = get_global_id(0), row = get_global_id(1), sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

kernel void matmul32(global uint *c, global const uint *a, global const uint *b, int n) {
    int column = get_global_id(0), row = get_global_id(1);
    uint sum = 0;
    for (int k = 0; k < n; k++)
        sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}

/* The CRC-32 of each 16 bytes, a bit at a time. */
kernel void crc32(global uint *out, global const uint *in) {
    int i = get_global_id(0);
    uint crc = ~0u;
    for (int word = 0; word < 4; word++) {
        crc ^= in[i * 4 + word];
        for (int bit = 0; bit < 32; bit++)
            crc = (crc >> 1) ^ (0xedb88320u & -(crc & 1));
    }
    out[i] = ~crc;
}

/* CORDIC's rotations: the angle of a vector, with steps that are powers of two. */
kernel void cordic(global int *out, global const int *xs, global const int *ys) {
    int i = get_global_id(0), x = abs(xs[i] >> 4), y = ys[i] >> 4, angle = 0;
    for (int step = 0; step < 24; step++) {
        int dx = y >> step, dy = x >> step, turn = 0x2000000 >> step;
        x += y > 0 ? dx : -dx;
        angle += y > 0 ? turn : -turn;
        y -= y > 0 ? dy : -dy;
    }
    out[i] = angle;
}

#ifdef __OPENCL_VERSION__
/* C has no barrier, so this is checked and timed against matmul32. */
kernel void tiled32(global uint *c, global const uint *a, global const uint *b, int n) {
    local uint left[TILE][TILE], right[TILE][TILE];
    int column = get_global_id(0), row = get_global_id(1), x = get_local_id(0), y = get_local_id(1);
    uint sum = 0;
    for (int start = 0; start < n; start += TILE) {
        left[y][x] = a[row * n + start + x];
        right[y][x] = b[(start + y) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++)
            sum += left[y][k] * right[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = sum;
}
#endif
