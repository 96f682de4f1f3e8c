// The single-precision library. Outside the slow paths it uses no 64-bit operation.

typedef float real;
typedef int word;
typedef uint uword;

#define WIDTH 32
#define F(name) name##_f32
#define BY_WIDTH(f32, f64) f32

#include "format.h"
#include "fitted_f32.h"
#include "families.h"
#include "native.h"
