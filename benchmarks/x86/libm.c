/* Integrates functions of the C library over POINTS points. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: libm POINTS\n", stderr);
        return 2;
    }
    long points = atol(argv[1]);
    double width = 10.0 / (double)points, wave = 0, entropy = 0, power = 0, angle = 0;
    for (long i = 0; i < points; i++) {
        double x = ((double)i + 0.5) * width;
        wave += exp(-x / 4) * sin(3 * x);
        entropy += x * log(x);
        power += pow(x, 1.7);
        angle += atan2(cos(2 * x), x);
    }
    /* The library picks its routines by CPUID, and their last bits differ. */
    printf("%.8g %.8g %.8g %.8g\n", wave * width, entropy * width, power * width, angle * width);
    return 0;
}
