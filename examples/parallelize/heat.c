/* Heat spreads over a plate. Plain sequential C, for: heterodyne parallelize heat.c --to opencl -o out.c */
#include <math.h>
#include <stdio.h>

#ifndef SIZE
#define SIZE 256
#endif

static double plate[SIZE][SIZE], next[SIZE][SIZE];

static void relax(double to[SIZE][SIZE], double from[SIZE][SIZE])
{
    for (int i = 1; i < SIZE - 1; i++)
        for (int j = 1; j < SIZE - 1; j++)
            to[i][j] = 0.25 * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]);
}

int main(void)
{
    for (int j = 0; j < SIZE; j++)
        plate[0][j] = next[0][j] = 100;
    for (int step = 1; step <= 1000; step++) {
        relax(next, plate);
        relax(plate, next);
        double change = 0;
        for (int i = 0; i < SIZE; i++)
            for (int j = 0; j < SIZE; j++)
                change = fmax(change, fabs(plate[i][j] - next[i][j]));
        if (step % 10 == 0)
            printf("step %d: the greatest change is %.15g\n", step, change);
        if (change < 0.5)
            break;
    }
    printf("near the hot edge: %.15g\n", plate[2][SIZE / 2]);
    return 0;
}
