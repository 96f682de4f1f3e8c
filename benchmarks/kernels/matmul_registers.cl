#define THREADS 8
#define WORK 4
#define TILE (THREADS * WORK)

// Each work-item keeps a WORK x WORK piece of the result in a private array.
__kernel __attribute__((reqd_work_group_size(THREADS, THREADS, 1)))
void matmul_registers(__global float *c, const __global float *a, const __global float *b, const int n) {
    __local float tile_a[TILE][TILE];
    __local float tile_b[TILE][TILE];
    const int tx = get_local_id(0), ty = get_local_id(1);
    const int first_col = get_group_id(0) * TILE, first_row = get_group_id(1) * TILE;

    float sum[WORK][WORK];
    for (int i = 0; i < WORK; i++)
        for (int j = 0; j < WORK; j++)
            sum[i][j] = 0.0f;

    for (int start = 0; start < n; start += TILE) {
        for (int at = ty * THREADS + tx; at < TILE * TILE; at += THREADS * THREADS) {
            int row = at / TILE, col = at % TILE;
            tile_a[row][col] = a[(first_row + row) * n + start + col];
            tile_b[row][col] = b[(start + row) * n + first_col + col];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) {
            float from_b[WORK];
            for (int j = 0; j < WORK; j++)
                from_b[j] = tile_b[k][tx + j * THREADS];
            for (int i = 0; i < WORK; i++) {
                float from_a = tile_a[ty + i * THREADS][k];
                for (int j = 0; j < WORK; j++)
                    sum[i][j] = mad(from_a, from_b[j], sum[i][j]);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (int i = 0; i < WORK; i++)
        for (int j = 0; j < WORK; j++)
            c[(first_row + ty + i * THREADS) * n + first_col + tx + j * THREADS] = sum[i][j];
}
