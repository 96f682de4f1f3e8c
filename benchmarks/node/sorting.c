// The library's rand, malloc and qsort, and an edit distance, whose minima are branches on a node.
#include <stdio.h>
#include <stdlib.h>

enum { N = 50000, LENGTH = 2000 };

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static int least(int a, int b) { return a < b ? a : b; }

static int distance(const int *one, const int *other) {
    static int rows[2][LENGTH + 1];
    for (int i = 0; i <= LENGTH; i++) {
        int *row = rows[i & 1], *above = rows[~i & 1];
        row[0] = i;
        for (int j = 1; j <= LENGTH; j++)
            row[j] = i == 0 ? j : least(least(row[j - 1], above[j]) + 1, above[j - 1] + ((one[i - 1] ^ other[j - 1]) % 4 != 0));
    }
    return rows[LENGTH & 1][LENGTH];
}

int main(void) {
    int total = 0;
    for (int turn = 0; turn < SCALE; turn++) {
        int *items = malloc(N * sizeof *items);
        for (int i = 0; i < N; i++) items[i] = rand();
        qsort(items, N, sizeof *items, ascending);
        total += distance(items, items + N / 2);
        free(items);
    }
    printf("%d\n", total);
}
