// Code that LLVM turns into odd widths and integer intrinsics.
#include "case.h"

CASE(closed_form_sum) {
  ulong sum = 0;
  for (ulong i = 0; i < (a & 63); i++) sum += i * i * i + b * i;
  return sum;
}

CASE(closed_form_sum_32) {
  uint sum = 0;
  for (uint i = 0; i < ((uint)a & 63); i++) sum += i * i * (uint)b;
  return sum;
}

CASE(rotations) {
  uint x = a, n = b & 31;
  uchar c = a;
  ushort s = a;
  ulong wide = (a << (b & 63)) | (a >> (-b & 63));
  uchar byte = (c << (b & 7)) | (c >> (-b & 7));
  ushort word = (s >> (b & 15)) | (s << (-b & 15));
  return wide + ((x >> n) | (x << (-n & 31))) + 3 * byte + 5 * word;
}

CASE(funnel_shifts) {
  uint n = (a >> 8) & 31, high = a, low = b;
  return (a << 13 | b >> 51) ^ (n ? high << n | low >> (32 - n) : high);
}

CASE(byte_swaps) {
  uint x = a;
  ushort s = b;
  return (x >> 24 | (x >> 8 & 0xff00) | (x << 8 & 0xff0000) | x << 24) + (ushort)(s >> 8 | s << 8) + __builtin_bswap64(b);
}

CASE(bit_reversal) {
  uint reversed = 0;
  for (int i = 0; i < 32; i++) reversed |= ((uint)a >> i & 1) << (31 - i);
  return reversed + __builtin_bitreverse8(b) + __builtin_bitreverse64(b);
}

CASE(bit_counts) {
  int ones = 0, length = 0;
  for (ulong x = a; x; x &= x - 1) ones++;
  for (uint x = b; x; x >>= 1) length++;
  return ones + 100 * length + 10000 * __builtin_ctzl(a | 1UL << 60) + ((b & (b - 1)) == 0);
}

CASE(saturation) {
  uint x = a, y = b, sum = x + y;
  int wide = (char)a + (char)b, difference = (short)a - (short)b;
  char narrow = wide > 127 ? 127 : wide < -128 ? -128 : wide;
  short clamped = difference > 32767 ? 32767 : difference < -32768 ? -32768 : difference;
  return (sum < x ? ~0u : sum) + (a > b ? a - b : 0) + 3 * narrow + 7 * clamped;
}

CASE(overflow_checks) {
  long product;
  int sum;
  ushort difference;
  int flags = __builtin_mul_overflow((long)a, (long)b, &product) + 2 * __builtin_add_overflow((int)a, (int)b, &sum) +
              4 * __builtin_sub_overflow((ushort)a, (ushort)b, &difference) + 8 * (a && a * b / a != b);
  return product + (ulong)sum + difference + ((ulong)flags << 56);
}

CASE(mixed_sign_overflow) {
  long result;
  return __builtin_add_overflow(a, (long)b, &result) + 2 * (ulong)result;
}

CASE(three_way_comparison) {
  int x = a, y = b;
  return ((x > y) - (x < y)) * 10 + (a < b ? -1 : a > b);
}

CASE(extremes) {
  char x = a, y = b;
  ushort s = a, t = b;
  return (x < y ? x : y) + 3 * (s > t ? s : t) + 5 * (x < 0 ? -x : x) + (a > b ? a - b : b - a);
}

CASE(narrow_division) {
  uchar x = a, y = b | 1;
  short s = a, t = (b & 0x3f0f) | 2;
  return x / y + 256 * (x % y) + 65536L * (s / t) + (s % -t) + (long)a / 7 + b % 1000003;
}

CASE(long_long_product) {
  unsigned long long product = (unsigned long long)a * b;
  return (product >> 64) ^ (ulong)(product / (b | 1)) ^ (ulong)((long long)product >> (a & 127));
}

CASE(set_membership) {
  uint x = a % 40;
  return x == 1 || x == 4 || x == 9 || x == 16 || x == 18 || x == 22;
}

CASE(vector_masks) {
  char16 less = as_char16((ulong2)(a, b)) < as_char16((ulong2)(b, a * 3));
  int4 same = (as_int4((ulong2)(a, b)) & 1) == 0;
  return as_ulong2(less).x + as_ulong2(less).y * 3 + (same.x && same.y && same.z && same.w) +
         2 * (same.x || same.y || same.z || same.w);
}

CASE(vector_elements) {
  ushort8 v = as_ushort8((ulong2)(a, b));
  v[a & 7] = v[b & 7] + 1;
  v.even = v.odd.wzyx << v.lo;
  uchar3 odd = as_uchar4((uint)a).zyx / (uchar3)(3, 5, 7);
  return as_ulong2(v).x ^ as_ulong2(v).y * 3 ^ (odd.x + odd.y * odd.z);
}

// Since clang 22 this loop becomes a look-up, in a table that lies in global memory.
CASE(cyclic_redundancy_check) {
  uint crc = a;
  uchar data = b;
#pragma nounroll
  for (int i = 0; i < 8; i++) {
    crc = (crc ^ data) & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
    data >>= 1;
  }
  return crc;
}
