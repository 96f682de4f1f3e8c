/* A product of float matrices, ROUNDS times over, in the loop order that gcc -O3 turns into packed SSE. */
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 256 };

static float left[SIDE][SIDE], right[SIDE][SIDE], product[SIDE][SIDE];

static void add_product(void) {
    for (int row = 0; row < SIDE; row++) {
        for (int k = 0; k < SIDE; k++) {
            for (int column = 0; column < SIDE; column++) product[row][column] += left[row][k] * right[k][column];
        }
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: matmul ROUNDS\n", stderr);
        return 2;
    }
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            left[row][column] = (float)((row * 31 + column * 7) % 101) / 101 - 0.5f;
            right[row][column] = (float)((row * 13 + column * 29) % 103) / 103 - 0.5f;
        }
    }
    for (long rounds = atol(argv[1]); rounds > 0; rounds--) add_product();
    for (int row = 0; row < SIDE; row++) {
        double sum = 0;
        for (int column = 0; column < SIDE; column++) sum += product[row][column];
        printf("%a\n", sum);
    }
    return 0;
}
