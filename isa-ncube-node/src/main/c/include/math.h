#pragma once

typedef float float_t;
typedef double double_t;

#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

#define fpclassify(x) __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf_sign(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)

/* A long double is a double, so its functions are those of doubles under another name. */
#define __DECLARE(name, parameters)         \
    double name parameters(double);         \
    float name##f parameters(float);        \
    long double name##l parameters(long double) __asm__(#name)
#define __ONE(real) (real)
#define __TWO(real) (real, real)
#define __THREE(real) (real, real, real)
#define __WITH_INT(real) (real, int)
#define __GIVING_INT(real) (real, int *)

__DECLARE(sin, __ONE); __DECLARE(cos, __ONE); __DECLARE(tan, __ONE); __DECLARE(asin, __ONE);
__DECLARE(acos, __ONE); __DECLARE(atan, __ONE); __DECLARE(sinh, __ONE); __DECLARE(cosh, __ONE);
__DECLARE(tanh, __ONE); __DECLARE(asinh, __ONE); __DECLARE(acosh, __ONE); __DECLARE(atanh, __ONE);
__DECLARE(exp, __ONE); __DECLARE(exp2, __ONE); __DECLARE(exp10, __ONE); __DECLARE(expm1, __ONE);
__DECLARE(log, __ONE); __DECLARE(log2, __ONE); __DECLARE(log10, __ONE); __DECLARE(log1p, __ONE);
__DECLARE(logb, __ONE); __DECLARE(sqrt, __ONE); __DECLARE(cbrt, __ONE); __DECLARE(erf, __ONE);
__DECLARE(erfc, __ONE); __DECLARE(tgamma, __ONE); __DECLARE(lgamma, __ONE); __DECLARE(fabs, __ONE);
__DECLARE(floor, __ONE); __DECLARE(ceil, __ONE); __DECLARE(trunc, __ONE); __DECLARE(round, __ONE);
__DECLARE(rint, __ONE); __DECLARE(nearbyint, __ONE); __DECLARE(atan2, __TWO); __DECLARE(pow, __TWO);
__DECLARE(hypot, __TWO); __DECLARE(fmod, __TWO); __DECLARE(remainder, __TWO); __DECLARE(nextafter, __TWO);
__DECLARE(copysign, __TWO); __DECLARE(fmin, __TWO); __DECLARE(fmax, __TWO); __DECLARE(fdim, __TWO);
__DECLARE(fma, __THREE); __DECLARE(ldexp, __WITH_INT); __DECLARE(scalbn, __WITH_INT); __DECLARE(frexp, __GIVING_INT);

double modf(double, double *);
float modff(float, float *);
long lround(double), lroundf(float), lrint(double), lrintf(float);
long long llround(double), llroundf(float), llrint(double), llrintf(float);
int ilogb(double), ilogbf(float);
