#define TEAM 32
#define GROUP 128

// A matrix in compressed sparse rows times a vector: TEAM work-items share each row.
__kernel void spmv_teams(__global float *y, __global const uint *row_start, __global const uint *columns,
                         __global const float *values, __global const float *x, uint rows) {
    __local float partial[GROUP];
    uint lid = get_local_id(0);
    uint member = lid % TEAM;
    uint row = get_global_id(0) / TEAM;
    float sum = 0.0f;
    if (row < rows) {
        uint end = row_start[row + 1];
        for (uint at = row_start[row] + member; at < end; at += TEAM)
            sum += values[at] * x[columns[at]];
    }
    partial[lid] = sum;
    for (uint step = TEAM / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (member < step)
            partial[lid] += partial[lid + step];
    }
    if (member == 0 && row < rows)
        y[row] = partial[lid];
}
