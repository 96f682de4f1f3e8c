// The rest of math.h. A name that ends in _f64 or _f32 is from the kernels' library.
#include <math.h>

#include "real.h"

#define SHARED(name)          \
    double name##_f64(double); \
    double name(double x) { return name##_f64(x); }
#define SHARED_OF_TWO(name)           \
    double name##_f64(double, double); \
    double name(double x, double y) { return name##_f64(x, y); }

SHARED(asinh) SHARED(acosh) SHARED(atanh) SHARED(erf) SHARED(erfc) SHARED(tgamma) SHARED(lgamma) SHARED(logb)
SHARED_OF_TWO(fmod) SHARED_OF_TWO(remainder) SHARED_OF_TWO(nextafter)

#define BUILT_IN(name) \
    double name(double x) { return __builtin_##name(x); }
#define BUILT_IN_OF_TWO(name) \
    double name(double x, double y) { return __builtin_##name(x, y); }

BUILT_IN(fabs) BUILT_IN(sqrt) BUILT_IN(floor) BUILT_IN(ceil) BUILT_IN(trunc) BUILT_IN(round) BUILT_IN(rint)
BUILT_IN(nearbyint) BUILT_IN_OF_TWO(copysign) BUILT_IN_OF_TWO(fmin) BUILT_IN_OF_TWO(fmax)

double cbrt_f64(double), hypot_f64(double, double), ldexp_f64(double, int), frexp_f64(double);
int frexp_exponent_f64(double), ilogb_f64(double);
float nextafter_f32(float, float);

// One step of Newton's method in twice the precision makes the root of a cube exact.
double cbrt(double x) {
    double root = cbrt_f64(x);
    if (!(magnitude(x) > 0x1p-900 && magnitude(x) < 0x1p900)) return root;
    Sum square = exact_product(root, root), cube = exact_product(square.head, root);
    return root - (cube.head - x + cube.tail + square.tail * root) / (3 * square.head);
}

double hypot(double x, double y) {
    double rough = x * x + y * y;
    if (!(rough > 0x1p-900 && rough < 0x1p900)) return hypot_f64(x, y);
    double root = sqrt(rough);
    Sum a = exact_product(x, x), b = exact_product(y, y), back = exact_product(root, root), sum = exact_sum(a.head, b.head);
    return root + (sum.head - back.head - back.tail + sum.tail + a.tail + b.tail) / (2 * root);
}

double fma(double a, double b, double c) { return __builtin_fma(a, b, c); }

double fdim(double x, double y) { return x <= y ? 0 : x - y; }

double exp10(double x) { return pow(10, x); }

double ldexp(double x, int exponent) { return ldexp_f64(x, exponent); }

double scalbn(double x, int exponent) { return ldexp(x, exponent); }

double frexp(double x, int *exponent) {
    *exponent = frexp_exponent_f64(x);
    return frexp_f64(x);
}

double modf(double x, double *whole) {
    *whole = trunc(x);
    return copysign(isinf(x) ? 0 : x - *whole, x);
}

int ilogb(double x) { return ilogb_f64(x); }

long lround(double x) { return (long)round(x); }

long lrint(double x) { return (long)rint(x); }

long long llround(double x) { return (long long)round(x); }

long long llrint(double x) { return (long long)rint(x); }

// A float's function is the double's, rounded once more.
#define GIVING(result, name) \
    result name##f(float x) { return name(x); }
#define SINGLE(name) GIVING(float, name)
#define SINGLE_WITH(second, name) \
    float name##f(float x, second y) { return name(x, y); }

SINGLE(sin) SINGLE(cos) SINGLE(tan) SINGLE(asin) SINGLE(acos) SINGLE(atan) SINGLE(sinh) SINGLE(cosh) SINGLE(tanh)
SINGLE(asinh) SINGLE(acosh) SINGLE(atanh) SINGLE(exp) SINGLE(exp2) SINGLE(exp10) SINGLE(expm1) SINGLE(log) SINGLE(log2)
SINGLE(log10) SINGLE(log1p) SINGLE(logb) SINGLE(cbrt) SINGLE(erf) SINGLE(erfc) SINGLE(tgamma) SINGLE(lgamma)
SINGLE(fabs) SINGLE(sqrt) SINGLE(floor) SINGLE(ceil) SINGLE(trunc) SINGLE(round) SINGLE(rint) SINGLE(nearbyint)
SINGLE_WITH(float, atan2) SINGLE_WITH(float, pow) SINGLE_WITH(float, hypot) SINGLE_WITH(float, fmod)
SINGLE_WITH(float, remainder) SINGLE_WITH(float, copysign) SINGLE_WITH(float, fmin) SINGLE_WITH(float, fmax)
SINGLE_WITH(float, fdim) SINGLE_WITH(int, ldexp) SINGLE_WITH(int, scalbn) SINGLE_WITH(int *, frexp)
GIVING(int, ilogb) GIVING(long, lround) GIVING(long, lrint) GIVING(long long, llround) GIVING(long long, llrint)

float fmaf(float a, float b, float c) { return __builtin_fmaf(a, b, c); }

float nextafterf(float x, float y) { return nextafter_f32(x, y); }

float modff(float x, float *whole) {
    *whole = truncf(x);
    return modf(x, &(double){0});
}
