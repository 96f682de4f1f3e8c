// A matrix in compressed sparse rows times a vector: one work-item for each row.
__kernel void spmv_rows(__global float *y, __global const int *row_start, __global const int *columns,
                        __global const float *values, __global const float *x, int rows) {
    int row = get_global_id(0);
    if (row < rows) {
        float sum = 0.0f;
        for (int at = row_start[row]; at < row_start[row + 1]; at++)
            sum += values[at] * x[columns[at]];
        y[row] = sum;
    }
}
