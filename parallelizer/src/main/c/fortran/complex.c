/* The elementary functions of complex numbers. */
#include "runtime.h"

#define X ((double)__real__ z)
#define Y ((double)__imag__ z)

f_c16 f_complex_sqrt(f_c16 z) {
    /* The larger part is found first, so that nothing cancels. */
    double larger = sqrt(hypot(X, Y) / 2 + fabs(X) / 2);
    if (larger == 0) return __builtin_complex(0.0, Y);
    double smaller = fabs(Y) / larger / 2;
    return __builtin_complex(X < 0 ? smaller : larger, copysign(X < 0 ? larger : smaller, Y));
}

f_c16 f_complex_exp(f_c16 z) { return exp(X) * __builtin_complex(cos(Y), sin(Y)); }

f_c16 f_complex_log(f_c16 z) { return __builtin_complex(log(hypot(X, Y)), atan2(Y, X)); }

f_c16 f_complex_sin(f_c16 z) { return __builtin_complex(sin(X) * cosh(Y), cos(X) * sinh(Y)); }

f_c16 f_complex_cos(f_c16 z) { return __builtin_complex(cos(X) * cosh(Y), -sin(X) * sinh(Y)); }

f_c16 f_complex_pow(f_c16 z, f_c16 exponent) {
    return z == 0 ? exponent == 0 : f_complex_exp(f_times_c16(exponent, f_complex_log(z)));
}
