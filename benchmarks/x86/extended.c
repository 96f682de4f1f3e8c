/* Follows the Lorenz system for STEPS steps in long double, which is the x87's format. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: extended STEPS\n", stderr);
        return 2;
    }
    long steps = atol(argv[1]);
    long double x = 1, y = 1, z = 1, width = 0.001L, path = 0, nearness = 0;
    for (long i = 0; i < steps; i++) {
        long double dx = 10 * (y - x), dy = x * (28 - z) - y, dz = x * y - 8 * z / 3;
        x += width * dx;
        y += width * dy;
        z += width * dz;
        path += width * sqrtl(dx * dx + dy * dy + dz * dz);
        nearness += 1 / (1 + x * x + y * y);
    }
    /* The system is chaotic, so one wrong bit would change every digit. */
    printf("%.20Lg %.20Lg %.20Lg %.20Lg %.20Lg\n", x, y, z, path, nearness);
    return 0;
}
