// A five-point stencil on arrays whose width is known only at run time.
#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) static void sweep(int n, const double *from, double *to) {
    for (int i = 1; i < n - 1; i++)
        for (int j = 1; j < n - 1; j++)
            to[i * n + j] = 0.25 * (from[(i - 1) * n + j] + from[(i + 1) * n + j] + from[i * n + j - 1] + from[i * n + j + 1]);
}

int main(int argc, char **argv) {
    int n = 255 + argc;
    double *u = calloc(n * n, sizeof *u), *v = calloc(n * n, sizeof *v);
    for (int i = 0; i < n * n; i++) u[i] = v[i] = 1 + i % 11;
    for (int step = 0; step < 100 * SCALE; step++) sweep(n, u, v), sweep(n, v, u);
    printf("%.12f\n", u[n * n / 2 + 7]);
}
