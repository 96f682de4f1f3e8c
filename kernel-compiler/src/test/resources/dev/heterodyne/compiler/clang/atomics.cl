// C11 atomics on an object whose space, order and scope are known only at run time.
#include "case.h"

#ifndef __SPIR__
// The processor has no library of built-ins, but clang knows its instructions.
#define STRONGEST memory_order_seq_cst, memory_scope_device
#define atomic_init(p, x) __opencl_atomic_init(p, x)
#define atomic_load(p) __opencl_atomic_load(p, STRONGEST)
#define atomic_load_explicit(p, ...) atomic_load(p)
#define atomic_store_explicit(p, x, ...) __opencl_atomic_store(p, x, STRONGEST)
#define atomic_exchange_explicit(p, x, ...) __opencl_atomic_exchange(p, x, STRONGEST)
#define atomic_fetch_add_explicit(p, x, ...) __opencl_atomic_fetch_add(p, x, STRONGEST)
#define atomic_fetch_sub(p, x) __opencl_atomic_fetch_sub(p, x, STRONGEST)
#define atomic_fetch_and(p, x) __opencl_atomic_fetch_and(p, x, STRONGEST)
#define atomic_fetch_or(p, x) __opencl_atomic_fetch_or(p, x, STRONGEST)
#define atomic_fetch_xor(p, x) __opencl_atomic_fetch_xor(p, x, STRONGEST)
#define atomic_fetch_min(p, x) __opencl_atomic_fetch_min(p, x, STRONGEST)
#define atomic_fetch_max(p, x) __opencl_atomic_fetch_max(p, x, STRONGEST)
#define atomic_compare_exchange_strong_explicit(p, e, x, ...) \
  __opencl_atomic_compare_exchange_strong(p, e, x, memory_order_seq_cst, STRONGEST)
#define atomic_flag_test_and_set(p) atomic_exchange_explicit(p, 1)
#define atomic_flag_clear(p) atomic_store_explicit(p, 0)
#endif

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#define OBJECT_CASE(T)                                                              \
  global atomic_##T far_##T;                                                        \
  static ulong on_##T(ulong a, ulong b, atomic_##T *p);                             \
  kernel void of_##T(global ulong *io) {                                            \
    local atomic_##T near;                                                          \
    atomic_##T own;                                                                 \
    ulong a = io[0], b = io[1];                                                     \
    io[0] = on_##T(a, b, a % 3 == 0 ? (atomic_##T *)&far_##T : a % 3 == 1 ? (atomic_##T *)&near : &own); \
  }                                                                                 \
  static ulong on_##T(ulong a, ulong b, atomic_##T *p)

#define MIX(value) sum = 31 * sum + (ulong)(value)

#define MOVES(T, x, y)                                                                                     \
  memory_order order = b % 5 == 0 ? memory_order_relaxed : (memory_order)(1 + b % 5);                      \
  memory_scope scope = (memory_scope)(1 + (a >> 8 & 3));                                                   \
  ulong sum = 0;                                                                                           \
  atomic_init(p, x);                                                                                       \
  T expected = b & 4 ? x : y;                                                                              \
  MIX(atomic_compare_exchange_strong_explicit(p, &expected, y + 1, order, memory_order_relaxed, scope));   \
  MIX(expected);                                                                                           \
  MIX(atomic_exchange_explicit(p, y, order));                                                              \
  MIX(atomic_load_explicit(p, memory_order_acquire, scope));                                               \
  atomic_store_explicit(p, x, memory_order_release, memory_scope_work_group)

#define INTEGER_CASE(T)                                       \
  OBJECT_CASE(T) {                                            \
    MOVES(T, (T)a, (T)(b >> 1 & ~1));                    \
    MIX(atomic_fetch_min(p, (T)b));                           \
    MIX(atomic_fetch_add_explicit(p, (T)b, order, scope));    \
    MIX(atomic_fetch_max(p, (T)a));                           \
    MIX(atomic_fetch_xor(p, (T)b));                           \
    MIX(atomic_fetch_sub(p, (T)a));                           \
    MIX(atomic_fetch_and(p, (T)~b));                          \
    MIX(atomic_fetch_or(p, (T)a));                            \
    return MIX(atomic_load(p));                               \
  }

#define REAL_CASE(T)                             \
  OBJECT_CASE(T) {                               \
    MOVES(T, (T)(ushort)a, (T)(ushort)b);        \
    return MIX(atomic_load(p));                  \
  }

INTEGER_CASE(int)
INTEGER_CASE(uint)
INTEGER_CASE(long)
INTEGER_CASE(ulong)
REAL_CASE(float)
REAL_CASE(double)

OBJECT_CASE(flag) {
  atomic_flag_clear(p);
  ulong sum = b & 1 ? atomic_flag_test_and_set(p) + 2 : 0;
  MIX(atomic_flag_test_and_set(p));
  return sum;
}
