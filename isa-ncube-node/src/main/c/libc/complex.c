// Complex arithmetic on finite numbers. An infinite operand may give NaN where Annex G would give an infinity.
#include <complex.h>
#include <math.h>

double creal(double complex z) { return __real__ z; }

double cimag(double complex z) { return __imag__ z; }

double cabs(double complex z) { return hypot(creal(z), cimag(z)); }

double carg(double complex z) { return atan2(cimag(z), creal(z)); }

double complex conj(double complex z) { return CMPLX(creal(z), -cimag(z)); }

// Clang calls these four for * and /.
double complex __muldc3(double a, double b, double c, double d) { return CMPLX(a * c - b * d, a * d + b * c); }

// Smith's method, which does not square the divisor.
double complex __divdc3(double a, double b, double c, double d) {
    if (c == 0 && d == 0) return CMPLX(a / c, b / c);
    if (fabs(c) < fabs(d)) return __divdc3(b, -a, d, -c);
    double ratio = d / c, divisor = c + d * ratio;
    return CMPLX((a + b * ratio) / divisor, (b - a * ratio) / divisor);
}

float complex __mulsc3(float a, float b, float c, float d) { return __muldc3(a, b, c, d); }

float complex __divsc3(float a, float b, float c, float d) { return __divdc3(a, b, c, d); }

double complex cexp(double complex z) {
    double size = exp(creal(z));
    return CMPLX(size * cos(cimag(z)), size * sin(cimag(z)));
}

double complex clog(double complex z) { return CMPLX(log(cabs(z)), carg(z)); }

double complex csqrt(double complex z) {
    double larger = sqrt(fabs(creal(z)) / 2 + cabs(z) / 2), smaller = larger == 0 ? 0 : fabs(cimag(z)) / (2 * larger);
    return creal(z) < 0 ? CMPLX(smaller, copysign(larger, cimag(z))) : CMPLX(larger, copysign(smaller, cimag(z)));
}

double complex csin(double complex z) { return CMPLX(sin(creal(z)) * cosh(cimag(z)), cos(creal(z)) * sinh(cimag(z))); }

double complex ccos(double complex z) { return CMPLX(cos(creal(z)) * cosh(cimag(z)), -sin(creal(z)) * sinh(cimag(z))); }

double complex cpow(double complex z, double complex power) { return z == 0 ? power == 0 : cexp(power * clog(z)); }

#define SINGLE(result, name) \
    result name##f(float complex z) { return name(z); }

SINGLE(float, creal) SINGLE(float, cimag) SINGLE(float, cabs) SINGLE(float, carg) SINGLE(float complex, conj)
SINGLE(float complex, cexp) SINGLE(float complex, clog) SINGLE(float complex, csqrt) SINGLE(float complex, csin)
SINGLE(float complex, ccos)

float complex cpowf(float complex z, float complex power) { return cpow(z, power); }
