// Random numbers from 64-bit products, which a 32-bit machine without a long multiply is worst at.
#include <stdint.h>
#include <stdio.h>

int main(void) {
    uint64_t state = 1;
    int inside = 0;
    for (int i = 0; i < 3000000 * SCALE; i++) {
        double point[2];
        for (int axis = 0; axis < 2; axis++) {
            state = state * 6364136223846793005u + 1442695040888963407u;
            point[axis] = (state >> 11) * 0x1p-53;
        }
        inside += point[0] * point[0] + point[1] * point[1] < 1;
    }
    printf("%d\n", inside);
}
