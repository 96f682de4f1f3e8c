/* Products of a random square matrix in compressed sparse rows and a vector. */
#include "../catalogue.h"
#include "../data.h"

static void sparse_product(Job *job, size_t rows, uint32_t longest_row) {
    uint32_t *row_start = zeroed(rows + 1, sizeof *row_start);
    for (size_t row = 0; row < rows; row++)
        row_start[row + 1] = row_start[row] + random_below(longest_row + 1);
    size_t entries = row_start[rows];
    uint32_t *columns = zeroed(entries, sizeof *columns);
    float *values = random_floats(entries, -1, 1), *x = random_floats(rows, -1, 1), *y = zeroed(rows, sizeof *y);
    for (size_t row = 0; row < rows; row++) {
        for (size_t at = row_start[row]; at < row_start[row + 1]; at++) {
            columns[at] = random_below(rows);
            y[row] += values[at] * x[columns[at]];
        }
    }
    expect_floats(job, y, rows, 1e-4);
    pass_input(job, row_start, (rows + 1) * sizeof *row_start);
    pass_input(job, columns, entries * sizeof *columns);
    pass_input(job, values, entries * sizeof *values);
    pass_input(job, x, rows * sizeof *x);
    pass_int(job, rows);
}

void describe_spmv_rows(Job *job) {
    size_t rows = job_size(job, 250000, 1000);
    sparse_product(job, rows, 32);
    add_dimension(job, rows, 128);
}

void describe_spmv_teams(Job *job) {
    enum { TEAM = 32 };
    size_t rows = job_size(job, 30001, 61);
    sparse_product(job, rows, 200);
    add_dimension(job, rows * TEAM, 128);
}
