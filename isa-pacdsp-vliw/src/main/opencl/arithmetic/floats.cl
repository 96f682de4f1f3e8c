// Floating point in software. A routine has the name of its operation in the IR, then the types that tell it apart.

#define bits uint
#define signed_bits int
#define FRACTION 10
#define EXPONENT 5
#define NAME(name) name##_f16
#include "format.h"
#undef FRACTION
#undef EXPONENT
#undef NAME

#define FRACTION 23
#define EXPONENT 8
#define NAME(name) name##_f32
#include "format.h"
#include "comparisons.h"
#include "integral.h"
#include "operations.h"
#undef bits
#undef signed_bits
#undef FRACTION
#undef EXPONENT
#undef NAME

#define bits ulong
#define signed_bits long
#define FRACTION 52
#define EXPONENT 11
#define NAME(name) name##_f64
#include "format.h"
#include "comparisons.h"
#include "integral.h"
#include "operations.h"

// Between formats, for a magnitude that is zero, infinite or not a number.
#define SPECIAL(x, infinite, new_infinite) ((x) == 0 ? 0 : (x) == (infinite) ? (new_infinite) : (new_infinite) | (new_infinite) >> 1)

#define INFINITE_F16 0x7c00u
#define INFINITE_F32 0x7f800000u
#define INFINITE_F64 0x7ff0000000000000ul

OUT_OF_LINE ulong __widen_f32(uint a) {
  uint x = magnitude_f32(a);
  ulong finite = round_f64(exponent_f32(x) - 127 + 1023, (ulong)significand_f32(x) << 32);
  return (ulong)(a ^ x) << 32 | (is_special_f32(x) ? SPECIAL(x, INFINITE_F32, INFINITE_F64) : finite);
}

OUT_OF_LINE uint __narrow_f64(ulong a) {
  ulong x = magnitude_f64(a);
  uint finite = pack_f32(exponent_f64(x) - 1023 + 127, shift_sticky_f64(significand_f64(x), 32));
  return (uint)((a ^ x) >> 32) | (is_special_f64(x) ? SPECIAL(x, INFINITE_F64, INFINITE_F32) : finite);
}

OUT_OF_LINE uint __widen_f16(uint a) {
  uint x = magnitude_f16(a);
  uint finite = round_f32(exponent_f16(x) - 15 + 127, significand_f16(x));
  return (a ^ x) << 16 | (is_special_f16(x) ? SPECIAL(x, INFINITE_F16, INFINITE_F32) : finite);
}

OUT_OF_LINE uint __narrow_f32(uint a) {
  uint x = magnitude_f32(a);
  uint finite = pack_f16(exponent_f32(x) - 127 + 15, significand_f32(x));
  return (a ^ x) >> 16 | (is_special_f32(x) ? SPECIAL(x, INFINITE_F32, INFINITE_F16) : finite);
}

ulong f_resize_f32(uint a) { return __widen_f32(a); }
uint f_resize_f64(ulong a) { return __narrow_f64(a); }
uint half_to_f_i32_f32(uint a) { return __widen_f16(a); }
uint f_to_half_i32_f32(uint a) { return __narrow_f32(a); }
