// Integer division. As in the IR, a divisor of zero gives zero.

// Nearly 2^32 / y, and never more. It starts within a factor of two, and each of Newton's steps squares the error.
// It depends on the divisor alone, so it leaves any loop in which that does not change.
static uint reciprocal(uint y) {
  uint estimate = y == 0 ? 0 : 1u << clz(y);
  for (int i = 0; i < 5; i++) {
    estimate += mul_hi(estimate, -y * estimate);
  }
  return estimate;
}

// The estimate falls short by two at the most.
static uint divide(uint x, uint y, bool wants_rest) {
  uint quotient = mul_hi(x, reciprocal(y)), rest = x - quotient * y;
  for (int i = 0; i < 2; i++) {
    quotient += rest >= y;
    rest = min(rest, rest - y);
  }
  return y == 0 ? 0 : wants_rest ? rest : quotient;
}

__attribute__((noinline)) ulong __divide_i64(ulong x, ulong y, int wants_rest) {
  if ((x | y) >> 32 == 0 || y == 0) {
    return divide(x, y, wants_rest);
  }
  int steps = max((int)clz(y) - (int)clz(x), 0);
  ulong quotient = 0;
  y <<= steps;
#pragma nounroll
  for (; steps >= 0; steps--, y >>= 1) {
    quotient = 2 * quotient + (x >= y);
    x = x >= y ? x - y : x;
  }
  return wants_rest ? x : quotient;
}

#define DIVISIONS(suffix, word, signed_word, routine)                                  \
  word div_u_##suffix(word x, word y) { return routine(x, y, false); }                 \
  word rem_u_##suffix(word x, word y) { return routine(x, y, true); }                  \
  word div_s_##suffix(signed_word x, signed_word y) {                                  \
    word quotient = routine(abs(x), abs(y), false);                                    \
    return (x ^ y) < 0 ? -quotient : quotient;                                         \
  }                                                                                    \
  word rem_s_##suffix(signed_word x, signed_word y) {                                  \
    word rest = routine(abs(x), abs(y), true);                                         \
    return x < 0 ? -rest : rest;                                                       \
  }

DIVISIONS(i32, uint, int, divide)
DIVISIONS(i64, ulong, long, __divide_i64)
