#pragma once

#define complex _Complex
#define _Complex_I (__extension__ 1.0iF)
#define I _Complex_I
#define CMPLX(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))
#define CMPLXF(real, imaginary) __builtin_complex((float)(real), (float)(imaginary))

double creal(double complex), cimag(double complex), cabs(double complex), carg(double complex);
float crealf(float complex), cimagf(float complex), cabsf(float complex), cargf(float complex);
double complex conj(double complex), cexp(double complex), clog(double complex), csqrt(double complex);
double complex csin(double complex), ccos(double complex), cpow(double complex, double complex);
float complex conjf(float complex), cexpf(float complex), clogf(float complex), csqrtf(float complex);
float complex csinf(float complex), ccosf(float complex), cpowf(float complex, float complex);
