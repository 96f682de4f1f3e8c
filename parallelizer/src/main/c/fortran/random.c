/* RAND, IRAND and SRAND: Park and Miller's minimal standard generator, which gives the numbers that gfortran gives. */
#include "runtime.h"

enum { MULTIPLIER = 16807, MODULUS = 2147483647, SEED_FOR_ZERO = 123459876, DROPPED_BITS = 9 };

static unsigned long long state = 1;

void f_srand(int seed) { state = seed ? seed : SEED_FOR_ZERO; }

/* A flag of 0 goes on, 1 starts afresh, and any other is a seed. */
int f_irand(int flag) {
    if (flag) f_srand(flag == 1 ? 0 : flag);
    return state = state * MULTIPLIER % MODULUS;
}

float f_rand(int flag) { return ((f_irand(flag) - 1) >> DROPPED_BITS) * 0x1p-22f; }
