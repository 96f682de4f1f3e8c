// The sequences are those of Linux, so that a program prints here what it prints there.
#include <stdint.h>
#include <stdlib.h>

// An additive generator: each word is the sum of those 31 and 3 places before it.
enum { LONG_LAG = 31, SHORT_LAG = 3, DISCARDED = 10 * LONG_LAG };
// Park and Miller's generator fills it, with Schrage's factors of the modulus against overflow.
enum { MULTIPLIER = 16807, QUOTIENT = RAND_MAX / MULTIPLIER, REMAINDER = RAND_MAX % MULTIPLIER };

static uint32_t words[LONG_LAG];
static uint32_t *oldest, *recent;

void srand(unsigned seed) {
    int word = seed ? seed : 1;
    for (int i = 0; i < LONG_LAG; i++) {
        words[i] = word;
        word = MULTIPLIER * (word % QUOTIENT) - REMAINDER * (word / QUOTIENT);
        if (word < 0) word += RAND_MAX;
    }
    oldest = words + SHORT_LAG;
    recent = words;
    for (int i = 0; i < DISCARDED; i++) rand();
}

int rand(void) {
    if (!oldest) srand(1);
    uint32_t sum = *oldest += *recent;
    if (++oldest == words + LONG_LAG) oldest = words;
    if (++recent == words + LONG_LAG) recent = words;
    return sum >> 1;
}

void srandom(unsigned seed) { srand(seed); }

long random(void) { return rand(); }

static int next_bits(unsigned *seed, int count) {
    *seed = *seed * 1103515245 + 12345;
    return *seed >> 16 & ((1 << count) - 1);
}

int rand_r(unsigned *seed) {
    int result = next_bits(seed, 11) << 20;
    result |= next_bits(seed, 10) << 10;
    return result | next_bits(seed, 10);
}

static unsigned short state48[3];

// POSIX's generator of 48 bits, multiplied in parts of 16. Gives the upper 32.
static uint32_t step48(unsigned short state[3]) {
    uint32_t low = state[0], upper = state[1] | (uint32_t)state[2] << 16, first = low * 0xe66d + 0xb;
    upper = upper * 0xdeece66d + low * 0x5deec + (first >> 16);
    state[0] = first;
    state[1] = upper;
    state[2] = upper >> 16;
    return upper;
}

void srand48(long seed) {
    state48[0] = 0x330e;
    state48[1] = seed;
    state48[2] = seed >> 16;
}

double erand48(unsigned short state[3]) {
    double upper = step48(state);
    return upper * 0x1p-32 + state[0] * 0x1p-48;
}

double drand48(void) { return erand48(state48); }

long lrand48(void) { return step48(state48) >> 1; }

long mrand48(void) { return step48(state48); }
