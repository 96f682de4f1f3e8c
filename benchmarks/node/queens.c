// Recursion.
#include <stdio.h>

static int place(int all, int columns, int left, int right) {
    if (columns == all) return 1;
    int count = 0;
    for (int open = all & ~(columns | left | right); open; open &= open - 1) {
        int queen = open & -open;
        count += place(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return count;
}

int main(int argc, char **argv) {
    int count = 0;
    for (volatile int turn = 0; turn < 2 * SCALE; turn++) count += place((1 << (11 + argc)) - 1, 0, 0, turn & 1);
    printf("%d\n", count);
}
