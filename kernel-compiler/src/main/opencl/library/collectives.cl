// The work-group functions (OpenCL C 2.0, section 6.13.15), and those of cl_khr_subgroups. A sub-group is the whole
// work-group.
//
// A group runs on one thread, where a tree would only add barriers. So all work-items put down their values, the first
// goes through them, and all pick up their results.
#include "library.h"

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

// A larger group takes several rounds, so that the local memory needed stays small.
#define ROUND 256

typedef enum { REDUCE, INCLUSIVE, EXCLUSIVE } Result;

static void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }

#define ADD(a, b) ((a) + (b))

// `start` leaves any value as it is. The first work-item of an exclusive scan gets it. The remainders by ROUND change no
// index, but spare the accesses their checks.
#define DEFINE_FOLD(T, name, COMBINE)                                                                        \
  static T step_##name##_##T(T total, local T *cell, Result result) {                                        \
    T next = COMBINE(total, *cell);                                                                          \
    if (result != REDUCE) *cell = result == INCLUSIVE ? next : total;                                        \
    return next;                                                                                             \
  }                                                                                                          \
  static T eight_##name##_##T(T total, local T *c, Result result) {                                          \
    if (result == REDUCE) {                                                                                  \
      T low = COMBINE(COMBINE(c[0], c[1]), COMBINE(c[2], c[3]));                                             \
      T high = COMBINE(COMBINE(c[4], c[5]), COMBINE(c[6], c[7]));                                            \
      return COMBINE(total, COMBINE(low, high));                                                             \
    }                                                                                                        \
    _Pragma("unroll") for (int i = 0; i < 8; i++) total = step_##name##_##T(total, c + i, result);           \
    return total;                                                                                            \
  }                                                                                                          \
  SHARED T round_##name##_##T(T x, T start, Result result, uint first, uint count) {                         \
    local T *cells = __group_scratch((ROUND + 1) * sizeof(T));                                               \
    uint id = get_local_linear_id();                                                                         \
    bool mine = id - first < ROUND;                                                                          \
    if (mine) cells[id - first] = x;                                                                         \
    meet();                                                                                                  \
    if (id == 0) {                                                                                           \
      T total = first == 0 ? start : cells[ROUND];                                                           \
      for (uint i = 0; i < count / 8; i++) total = eight_##name##_##T(total, cells + 8 * i % ROUND, result); \
      for (uint i = count & ~7; i < count; i++) total = step_##name##_##T(total, cells + i % ROUND, result); \
      cells[ROUND] = total;                                                                                  \
    }                                                                                                        \
    meet();                                                                                                  \
    return result == REDUCE ? cells[ROUND] : mine ? cells[id - first] : x;                                   \
  }                                                                                                          \
  SHARED T fold_##name##_##T(T x, T start, Result result) {                                                  \
    uint size = get_sub_group_size();                                                                        \
    if (get_max_sub_group_size() <= ROUND) return round_##name##_##T(x, start, result, 0, size);             \
    T answer = x;                                                                                            \
    for (uint first = 0; first < size; first += ROUND) {                                                     \
      uint count = min(size - first, (uint)ROUND);                                                           \
      answer = round_##name##_##T(result == REDUCE ? x : answer, start, result, first, count);               \
      meet();                                                                                                \
    }                                                                                                        \
    return answer;                                                                                           \
  }

// T is computed with as W.
#define EXPORT_FOLD(scope, T, W, name, start, identity)                                           \
  BUILTIN T scope##_reduce_##name(T x) { return fold_##name##_##W(x, start, REDUCE); }            \
  BUILTIN T scope##_scan_inclusive_##name(T x) { return fold_##name##_##W(x, start, INCLUSIVE); } \
  BUILTIN T scope##_scan_exclusive_##name(T x) { return fold_##name##_##W(x, identity, EXCLUSIVE); }

// Of the two zeros, it is the negative one that changes nothing in a sum.
#define EXPORT_FOLDS(scope, T, W, least, most) \
  EXPORT_FOLD(scope, T, W, add, -(W)0, 0)      \
  EXPORT_FOLD(scope, T, W, min, most, most)    \
  EXPORT_FOLD(scope, T, W, max, least, least)

#define DEFINE_BROADCAST(T)                                                                               \
  SHARED T broadcast_##T(T x, bool exists, uint source) {                                                 \
    local T *cell = __group_scratch(sizeof(ulong));                                                       \
    if (!exists) __report_misuse("the broadcast is from a work-item outside the group");                  \
    meet();                                                                                               \
    if ((uint)get_local_linear_id() == source) *cell = x;                                                 \
    meet();                                                                                               \
    return exists ? *cell : 0;                                                                            \
  }                                                                                                       \
  BUILTIN T work_group_broadcast(T x, size_t i, size_t j, size_t k) {                                     \
    size_t width = get_local_size(0), height = get_local_size(1);                                         \
    bool exists = (i < width) & (j < height) & (k < get_local_size(2));                                   \
    return broadcast_##T(x, exists, (k * height + j) * width + i);                                        \
  }                                                                                                       \
  BUILTIN T work_group_broadcast(T x, size_t i, size_t j) {                                               \
    return work_group_broadcast(x, i, j, (size_t)0);                                                      \
  }                                                                                                       \
  BUILTIN T work_group_broadcast(T x, size_t i) { return broadcast_##T(x, i < get_sub_group_size(), i); } \
  BUILTIN T sub_group_broadcast(T x, uint i) { return broadcast_##T(x, i < get_sub_group_size(), i); }

#define EXPORT_TYPE(T, W, least, most)        \
  EXPORT_FOLDS(work_group, T, W, least, most) \
  EXPORT_FOLDS(sub_group, T, W, least, most)  \
  DEFINE_BROADCAST(T)

#define DEFINE_TYPE(T, MIN, MAX, least, most) \
  DEFINE_FOLD(T, add, ADD)                    \
  DEFINE_FOLD(T, min, MIN)                    \
  DEFINE_FOLD(T, max, MAX)                    \
  EXPORT_TYPE(T, T, least, most)

DEFINE_TYPE(int, min, max, INT_MIN, INT_MAX)
DEFINE_TYPE(uint, min, max, 0, UINT_MAX)
DEFINE_TYPE(long, min, max, LONG_MIN, LONG_MAX)
DEFINE_TYPE(ulong, min, max, 0, ULONG_MAX)
DEFINE_TYPE(float, fmin, fmax, -INFINITY, INFINITY)
DEFINE_TYPE(double, fmin, fmax, -INFINITY, INFINITY)
EXPORT_TYPE(half, float, -INFINITY, INFINITY)

// Every vote stores the same value, so the order among them does not matter.
SHARED int any_holds(bool holds) {
  local volatile int *found = __group_scratch(sizeof(ulong));
  meet();
  if (get_local_linear_id() == 0) *found = 0;
  meet();
  if (holds) *found = 1;
  meet();
  return *found;
}

BUILTIN int work_group_any(int predicate) { return any_holds(predicate != 0); }
BUILTIN int work_group_all(int predicate) { return any_holds(predicate == 0) ^ 1; }
BUILTIN int sub_group_any(int predicate) { return work_group_any(predicate); }
BUILTIN int sub_group_all(int predicate) { return work_group_all(predicate); }
