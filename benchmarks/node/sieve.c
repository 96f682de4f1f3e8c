// Bytes, and a short inner loop.
#include <stdio.h>
#include <string.h>

enum { N = 500000 };

static char crossed[N];

int main(void) {
    int count = 0;
    for (int turn = 0; turn < 8 * SCALE; turn++) {
        memset(crossed, 0, N);
        for (int i = 2; i < N; i++) {
            if (crossed[i]) continue;
            count++;
            for (int j = 2 * i; j < N; j += i) crossed[j] = 1;
        }
    }
    printf("%d\n", count);
}
