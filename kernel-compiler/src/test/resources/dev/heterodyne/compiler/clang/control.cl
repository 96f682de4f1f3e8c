// Switches, jumps and calls.
#include "case.h"

CASE(dense_switch) {
  switch (a & 7) {
    case 0: return 11;
    case 1: return 5;
    case 2: return 99;
    case 3: return -4;
    case 5: return 17;
    case 6: return 23;
    default: return 1;
  }
}

CASE(sparse_switch) {
  switch ((long)a) {
    case LONG_MIN: b++;
    case -1: b *= 3; break;
    case 0 ... 5: b ^= 0x55;
    case 0xffffffff: b += 9; break;
    case LONG_MAX: return 7;
  }
  switch ((char)b) {
    case -128: return a;
    case -1: case 1: case 127: return a + b;
  }
  return b;
}

CASE(unrolled_by_switch) {
  uint left = a % 23 + 1;
  switch (left % 4) {
    do {
      case 0: b = b * 3 + 1; left--;
      case 3: b ^= b >> 7; left--;
      case 2: b += a; left--;
      case 1: b = ~b; left--;
    } while (left);
  }
  return b;
}

CASE(irreducible_loop) {
  int steps = a & 15;
  if (b & 1) goto second;
first:
  b = b * 5 + steps;
  if (b & 4) goto third;
second:
  b ^= b >> 3;
  if (--steps < 0) return b;
  if (b & 2) goto first;
third:
  b += a;
  if (--steps < 0) return ~b;
  if (b & 8) goto second;
  goto first;
}

CASE(rotating_variables) {
  ulong c = 1;
  for (int i = b & 7; i > 0; i--) {
    ulong first = a;
    a = b, b = c, c = first;
  }
  return a + 3 * b + 5 * c;
}

CASE(nested_exits) {
  ulong sum = 0;
  for (int i = 0; i < 6; i++) {
    for (int j = i; j < 6; j++) {
      if (a >> (i + j) & 1) continue;
      if ((b >> j & 7) == 7) goto done;
      if ((b >> i & 3) == 2) break;
      sum = sum * 7 + i - j;
    }
  }
  sum++;
done:
  return sum;
}

inline int doubled(int x) { return 2 * x; }
static OUT_OF_LINE char2 swapped(char2 pair, bool really) { return really ? pair.yx : pair; }
static OUT_OF_LINE __attribute__((overloadable)) short widened(char x) { return x; }
static OUT_OF_LINE __attribute__((overloadable)) short widened(uchar x) { return x; }
ulong original(ulong x) { return x * x + 1; }
ulong renamed(ulong x) __attribute__((alias("original")));

CASE(calls) {
  char2 pair = swapped(as_char2((ushort)a), b & 1);
  return doubled(widened(pair.x)) + widened((uchar)pair.y) + renamed(b);
}

CASE(hints) {
  __builtin_assume((a | 1) != 0);
  if (__builtin_expect(a > b, 0)) return __builtin_constant_p(a) + 5;
  if ((a & 3) > 3) __builtin_unreachable();
  return b;
}
