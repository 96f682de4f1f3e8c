// A loop on registers alone.
#include <stdio.h>

int main(void) {
    int total = 0;
    for (int row = 0; row < 60 * SCALE; row++) {
        for (int column = 0; column < 500; column++) {
            double cx = column / 200. - 2, cy = row / (30. * SCALE) - 1, x = 0, y = 0;
            int steps = 0;
            for (; steps < 500 && x * x + y * y < 4; steps++) {
                double next = x * x - y * y + cx;
                y = 2 * x * y + cy;
                x = next;
            }
            total += steps;
        }
    }
    printf("%d\n", total);
}
