// What the code generator has to get right. It prints the same on any little-endian machine with a signed char.
#include <complex.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define APART __attribute__((noinline))

static uint32_t seed = 1, hash;

APART static uint32_t word(void) {
    static const uint32_t edges[] = {0, 1, -1u, 2, 31, 32, 0x7fffffff, 0x80000000};
    seed ^= seed << 13, seed ^= seed >> 17, seed ^= seed << 5;
    return seed % 5 == 0 ? edges[seed >> 8 & 7] : seed >> (seed % 3 ? 0 : seed >> 27);
}

static uint64_t wide(void) {
    uint64_t high = word();
    return high << 32 | word();
}

APART static void note(uint64_t value) { hash = (hash * 31 + (uint32_t)value) * 31 + (value >> 32); }

static void note_real(double value) { note(value != value ? 1 : (union { double d; uint64_t u; }){value}.u); }

static void report(const char *what) { printf("%s %08x\n", what, hash); }

#define INTEGERS(name, U, S, bits)                                                                              \
    APART static void name(U a, U b) {                                                                          \
        note(a + b), note(a - b), note(1u * a * b), note(a & ~b), note((a | 5) ^ b), note(-a);                  \
        note((U)(1u * a << b % bits)), note(a >> b % bits), note((S)a >> b % bits), note(a >> 3), note(a / 10); \
        note((U)(1u * a << b % bits | a >> (bits - b % bits) % bits)), note((S)a / 8), note((S)a % 7);          \
        note(a < b), note((S)a <= (S)b), note(a == b), note(a > b ? a : b), note((S)a < (S)b ? (S)a : (S)b);    \
        if (b) note(a / b), note(a % b);                                                                        \
        if (b && (S)b != -1) note((S)a / (S)b), note((S)a % (S)b);                                              \
        if (a) note(__builtin_clzll(a)), note(__builtin_ctzll(a)), note(__builtin_popcountll(a));               \
        note_real(a), note_real((S)a), note_real((float)a), note_real((float)(S)a);                             \
        note((U)(a * 0.75)), note((S)((S)a * 0.75f));                                                           \
    }
INTEGERS(bytes, uint8_t, int8_t, 8)
INTEGERS(halves, uint16_t, int16_t, 16)
INTEGERS(words, uint32_t, int32_t, 32)
INTEGERS(doubles, uint64_t, int64_t, 64)

APART static void reals(double a, double b) {
    float x = a, y = b;
    note_real(a + b), note_real(b - a * 3), note_real(a / b), note_real(-a), note_real(fabs(b)), note_real(x * y - x / y);
    note_real(floor(a)), note_real(ceil(a)), note_real(trunc(a)), note_real(rint(a)), note_real(round(a));
    note_real(floorf(x)), note_real(ceilf(x)), note_real(sqrt(fabs(a))), note_real(fma(a, b, -a * b)), note_real(fmaf(x, y, x));
    note_real(fmod(a, b)), note_real(fmax(a, 1)), note_real(fmin(b, 1));
    note(a < b), note(a <= b), note(!(a > b)), note(a != b), note(x >= y), note(a < b || b < 3 ? 7 : isnan(a) ? 8 : 9);
}

struct Mixed {
    char c;
    double d;
    short s[3];
    unsigned flag : 3;
    int signed_field : 9;
};

static struct Mixed table[] = {{'a', 1.5, {1, 2, 3}, 5, -100}, {'b', -2.25, {[2] = -7}, 2, 255}};
static struct Mixed *second = &table[1];
static const char *const names[] = {"zero", "one", &"xtwo"[1]};

APART static struct Mixed changed(struct Mixed m, bool up, char by) {
    m.d *= up ? 2 : 0.5, m.s[2] += by, m.signed_field /= 3, m.flag++;
    return m;
}

APART static double sum_of(const char *kinds, ...) {
    va_list first, again;
    va_start(first, kinds);
    va_copy(again, first);
    double sum = va_arg(again, int);
    for (; *kinds; kinds++)
        sum += *kinds == 'i' ? va_arg(first, int) : *kinds == 'l' ? va_arg(first, long long)
             : *kinds == 'm' ? va_arg(first, struct Mixed).d : va_arg(first, double);
    va_end(again), va_end(first);
    return sum;
}

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

APART static int classify(int n) {
    switch (n) {
    case 0: case 1: return printf("small ");
    case 7: n *= 2; // falls through
    case 9: return n + 1;
    case 1000: return fibonacci(n % 13);
    default: return -n;
    }
}

static int (*volatile functions[])(int) = {fibonacci, classify};

APART static double relax(int n, int steps) {
    double u[n][n], v[n][n], sum = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) u[i][j] = v[j][i] = i * j % 7;
    while (steps--) {
        int order[n];
        for (int i = 0; i < n; i++) order[i] = (i * 5 + steps) % n;
        for (int i = 1; i < n - 1; i++)
            for (int j = n - 2; j > 0; j--) v[i][j] = (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]) / 4;
        for (int j = 0; j < n; j++)
            for (int i = 0; i < n; i += 2) u[order[i]][j] -= v[i][j] * 0.5, sum += u[i][i];
    }
    return sum;
}

// More values live through a loop than there are registers, and they change places in it.
APART static void crowded(int n, const int *p, const double *q) {
    uint32_t a = p[0], b = p[1], c = p[2], d = p[3], e = p[4], f = p[5], g = p[6], h = p[7];
    double s = q[0], t = q[1], u = q[2], v = q[3], w = q[4], x = q[5];
    for (int i = 0; i < n; i++) {
        uint32_t old = a;
        double was = s;
        a = b, b = c, c = old, d += e * p[i & 7], e ^= f - g, f -= h, g = h - g, h += a;
        s = t, t = was, u += v * q[i % 6], v = w - v, w = x / (w + 3), x += d & 3;
        if (d % 5 == 0) note(e);
        if (g == 77) break;
    }
    note(a + 2 * b + 3 * c + d + e + f + g + h), note_real(s + 2 * t + u + v + w + x);
}

APART static int tangled(int n) {
    int count = 0;
    if (n & 1) goto inside;
    while (n > 1) {
        n /= 2;
    inside:
        count += n;
        if (n % 3 == 0) n++;
    }
    return count;
}

int main(void) {
    for (int i = 0; i < 150; i++) {
        uint64_t a = wide(), b = wide();
        bytes(a, b), halves(a, b), words(a, b), doubles(a, b), doubles(a, (uint32_t)b);
    }
    report("integers");
    static const double specials[] = {0, -0.0, 0.5, -2.5, 1e300, -1e-310, 4503599627370497.0, INFINITY, NAN};
    for (int i = 0; i < 81; i++) reals(specials[i / 9], specials[i % 9]);
    for (int i = 0; i < 100; i++) {
        double a = (int32_t)word() / 1024.0;
        reals(a, word() / 77.0);
    }
    report("reals");
    struct Mixed m = changed(changed(*second, true, -3), false, 100);
    printf("%c %g %d %u %d %s\n", m.c, m.d, m.s[2], m.flag, m.signed_field, names[2]);
    printf("%g\n", sum_of("idlmd", 1, 2.5, 1LL << 40, table[0], 0.25f));
    for (int i = 0; i < 12; i++) printf("%d,", functions[i & 1](i == 11 ? 1000 : i));
    printf("\n%.17g %d %d\n", relax(13, 4), tangled(1000), tangled(77));
    crowded(200, (int[]){1, 2, 3, 4, 5, 6, 7, 8}, (double[]){0.5, 1.5, 2.5, 3.5, 4.5, 5.5});
    report("crowded");
    volatile double complex z = 1 + 2 * I;
    volatile float complex f = 3 - I;
    printf("%g %g %g\n", creal(z * z / f), cimagf(f * f), cabs(csqrt(z)));
    return 3;
}
