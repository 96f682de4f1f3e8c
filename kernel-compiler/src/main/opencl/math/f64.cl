// The double-precision library, and the single-precision functions that are computed through it.

typedef double real;
typedef long word;
typedef ulong uword;

#define WIDTH 64
#define F(name) name##_f64
#define BY_WIDTH(f32, f64) f64

#include "format.h"
#include "fitted_f64.h"
#include "families.h"
#include "gamma.h"
