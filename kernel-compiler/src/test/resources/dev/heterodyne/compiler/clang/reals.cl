// Floating-point code that LLVM turns into intrinsics and unusual comparisons.
#include "case.h"
#pragma OPENCL FP_CONTRACT OFF

static ulong bits(double x) { return x != x ? 1 : as_ulong(x); }

#define X as_float((uint)a)
#define Y as_float((uint)b)

CASE(comparisons) {
  return !(X < Y) + 2 * !(X >= Y) + 4 * (X < Y || X > Y) + 8 * (X == X && Y == Y) + 16 * !(X < Y || X > Y);
}

CASE(classes) {
  double x = as_double(a);
  return __builtin_isinf(x) + 2 * __builtin_isnormal(X) + 4 * __builtin_isfinite(Y) + 8 * (X != X || X == 0) +
         16 * __builtin_fpclassify(0, 1, 2, 3, 4, x) + 256 * ((as_uint(X * 1.5f) & 0x7f800000) == 0x7f800000);
}

CASE(signs) {
  float x = (float)(int)a / 8, y = (float)(int)b / 8;
  return bits(as_float((as_uint(x) & 0x7fffffff) | (as_uint(y) & 0x80000000))) + bits(y < 0 ? -2.0f : 2.0f) * 3;
}

CASE(conversions) {
  return bits((float)a) + bits((double)b) * 3 + bits((float)(char)a) * 5 + (ulong)((double)(uint)a * 1e9) +
         (uchar)((float)(b & 1023) / 5) + (long)((float)(int)b * 3.7f);
}

CASE(wide_conversions) {
  long long wide = (long long)(long)a * (long)b;
  unsigned long long back = (double)(a | 1) * (double)(b >> 1);
  long long negative = -(float)(a >> 1) * (float)(b >> 2);
  return bits((double)wide) + 3 * bits((float)wide) + 5 * bits((double)(unsigned long long)wide) + (ulong)(back >> 64) +
         7 * (ulong)back + (ulong)(negative >> 50);
}

CASE(rounding) {
  float x = (float)(int)a / 1024;
  return bits(__builtin_floorf(x)) + 3 * bits(__builtin_roundf(x)) + 5 * bits(__builtin_rintf(x)) +
         7 * __builtin_lroundf(x) + 11 * __builtin_lrintf(x);
}

CASE(constants) {
  float4 v = (float4)(0.1f, -INFINITY, 1e-42f, 0x1.fffffep127f) * (float4)((a & 3) + 1);
  return bits(v[b & 3]) + bits(as_double(a & 0x3fffffffffffffff) + 1e-310) + as_uint(a & 1 ? as_float(0x7fa00001) : 2.5f);
}

CASE(extremes_that_keep_nan) {
#if __has_builtin(__builtin_elementwise_minimum)
  return bits(__builtin_elementwise_minimum(X, Y)) + 3 * bits(__builtin_elementwise_maximum(X, Y));
#else
  if (X != X || Y != Y) return 4;
  bool less = X < Y || (X == Y && (int)a < 0);
  return bits(less ? X : Y) + 3 * bits(less ? Y : X);
#endif
}
