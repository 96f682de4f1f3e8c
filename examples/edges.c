/* A sequential program for the parallelizer: it smooths an image a few times, and finds its edges.
 * docs/study.md follows it onto each device.
 */
#include <stdio.h>

enum { SIDE = 256, PASSES = 4 };

static unsigned char image[SIDE][SIDE], smooth[SIDE][SIDE];

int main(void) {
    unsigned seed = 1;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            seed = seed * 1103515245 + 12345;
            image[y][x] = (x / 32 + y / 32) % 2 * 160 + (seed >> 26);
        }

    for (int pass = 0; pass < PASSES; pass++) {
        for (int y = 0; y < SIDE; y++)
            for (int x = 1; x < SIDE - 1; x++)
                smooth[y][x] = (image[y][x - 1] + 2 * image[y][x] + image[y][x + 1]) >> 2;
        for (int y = 1; y < SIDE - 1; y++)
            for (int x = 1; x < SIDE - 1; x++)
                image[y][x] = (smooth[y - 1][x] + 2 * smooth[y][x] + smooth[y + 1][x]) >> 2;
    }

    int edges = 0;
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++) {
            int across = image[y][x + 1] - image[y][x - 1], down = image[y + 1][x] - image[y - 1][x];
            edges += across * across + down * down > 2500;
        }
    printf("%d pixels lie on edges\n", edges);
    return 0;
}
