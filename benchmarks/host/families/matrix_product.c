/* Matrix products, naive and tiled. */
#include "../catalogue.h"
#include "../data.h"

static void square_product(Job *job, size_t n) {
    float *a = random_floats(n * n, -1, 1), *b = random_floats(n * n, -1, 1), *c = zeroed(n * n, sizeof *c);
    for (size_t row = 0; row < n; row++)
        for (size_t k = 0; k < n; k++)
            for (size_t col = 0; col < n; col++)
                c[row * n + col] += a[row * n + k] * b[k * n + col];
    expect_floats(job, c, n * n, 1e-4);
    pass_input(job, a, n * n * sizeof *a);
    pass_input(job, b, n * n * sizeof *b);
    pass_int(job, n);
}

static void one_element_each(Job *job, size_t n) {
    square_product(job, n);
    add_dimension(job, n, 16);
    add_dimension(job, n, 16);
}

void describe_matmul_naive(Job *job) { one_element_each(job, job_size(job, 400, 32)); }

void describe_matmul_tiled(Job *job) { one_element_each(job, job_size(job, 576, 32)); }

void describe_matmul_registers(Job *job) {
    size_t n = job_size(job, 384, 32);
    square_product(job, n);
    add_dimension(job, n / 4, 8);
    add_dimension(job, n / 4, 8);
}

void describe_dgemm_naive(Job *job) {
    size_t m = job_size(job, 300, 30), n = job_size(job, 250, 25), depth = job_size(job, 200, 20);
    const double alpha = 1.5, beta = -0.5;
    double *a = random_doubles(m * depth, -1, 1), *b = random_doubles(n * depth, -1, 1);
    double *before = random_doubles(m * n, -1, 1), *after = zeroed(m * n, sizeof *after);
    for (size_t row = 0; row < m; row++) {
        for (size_t col = 0; col < n; col++) {
            double sum = 0;
            for (size_t k = 0; k < depth; k++)
                sum += a[row * depth + k] * b[col * depth + k];
            after[row * n + col] = alpha * sum + beta * before[row * n + col];
        }
    }
    expect_doubles(job, after, m * n, 1e-12)->contents = before;
    pass_input(job, a, m * depth * sizeof *a);
    pass_input(job, b, n * depth * sizeof *b);
    pass_int(job, m);
    pass_int(job, n);
    pass_int(job, depth);
    pass_double(job, alpha);
    pass_double(job, beta);
    add_dimension(job, n, 8);
    add_dimension(job, m, 8);
}
