// Products of static matrices, with the inner loop down a column.
#include <stdio.h>

enum { N = 200 };

static float a[N][N], b[N][N], c[N][N];

int main(void) {
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) a[i][j] = (i + 2 * j) % 7 / 8.f, b[i][j] = (i * j) % 5 / 4.f;
    for (int turn = 0; turn < 2 * SCALE; turn++)
        for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++)
                for (int k = 0; k < N; k++) c[i][j] += a[i][k] * b[k][j];
    printf("%.1f\n", c[17][23]);
}
