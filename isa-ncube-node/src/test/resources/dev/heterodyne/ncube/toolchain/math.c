// Prints a function, the error in ulp that it may have against the host's, and a result, on each line.
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef SAMPLES
#define SAMPLES 12
#endif

static const double edges[] = {0, -0.0, 1, -1, 2, 1e-310, 1e-9, 0.9999999, 709.5, -745, 3e6, 1e300, INFINITY, NAN};
enum { EDGES = sizeof edges / sizeof *edges };

static double sample(int i) {
    double x = drand48() - 0.3;
    return i < EDGES ? edges[i] : ldexp(x, i % 4 ? i % 4 * 2 - 2 : (int)(lrand48() % 24) - 14);
}

static void show(const char *name, int ulp, double result) {
    printf("%s %d %llx\n", name, ulp, (union { double d; unsigned long long u; }){isnan(result) ? NAN : result}.u);
}

static void of_one(const char *name, int ulp, double (*volatile function)(double)) {
    for (int i = 0; i < EDGES + SAMPLES; i++) show(name, ulp, function(sample(i)));
}

static void of_two(const char *name, int ulp, double (*volatile function)(double, double)) {
    for (int i = 0; i < EDGES * 5; i++) show(name, ulp, function(edges[i / 5], edges[i * 3 % EDGES]));
    for (int i = EDGES; i < EDGES + SAMPLES; i++) {
        double x = sample(i);
        show(name, ulp, function(x, sample(i + 1)));
    }
}

#define ONE(name, ulp) of_one(#name, ulp, name)
#define TWO(name, ulp) of_two(#name, ulp, name)

int main(void) {
    ONE(sin, 1), ONE(cos, 1), ONE(tan, 2), ONE(asin, 1), ONE(acos, 1), ONE(atan, 1), ONE(exp, 1), ONE(exp2, 1);
    ONE(log, 1), ONE(log2, 1), ONE(log10, 2), ONE(log1p, 1), ONE(expm1, 3), ONE(sinh, 4), ONE(cosh, 2), ONE(tanh, 4);
    ONE(asinh, 4), ONE(acosh, 4), ONE(atanh, 4), ONE(cbrt, 4), ONE(erf, 4), ONE(erfc, 8), ONE(tgamma, 16), ONE(logb, 0);
    TWO(pow, 1), TWO(atan2, 1), TWO(hypot, 1), TWO(fmod, 0), TWO(remainder, 0), TWO(nextafter, 0);
    return 0;
}
