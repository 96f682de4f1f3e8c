// The math library.
#include <math.h>
#include <stdio.h>

int main(void) {
    double sum = 0;
    for (int i = 1; i <= 200000 * SCALE; i++) {
        double x = i * 1e-5;
        sum += exp(-x) * sin(7 * x) + log(x) * cos(x) + pow(x, 0.3);
    }
    printf("%.6e\n", sum);
}
