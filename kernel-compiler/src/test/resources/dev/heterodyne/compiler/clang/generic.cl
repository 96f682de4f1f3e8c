// Generic pointers. A case has eight words in each of the three spaces, and their final contents are in its result.
#include "case.h"

global ulong far_words[8];

#define SPACES_CASE(name)                                                                       \
  static ulong name##_of(ulong a, ulong b, ulong *far, ulong *near, ulong *own);                \
  kernel void name(global ulong *io) {                                                          \
    local ulong near[8];                                                                        \
    ulong own[8];                                                                               \
    for (int i = 0; i < 8; i++) far_words[i] = 100 + i, near[i] = 200 + i, own[i] = 300 + i;    \
    ulong result = name##_of(io[0], io[1], far_words, near, own);                               \
    for (int i = 0; i < 8; i++) result = 31 * result + far_words[i] + 5 * near[i] + 7 * own[i]; \
    io[0] = result;                                                                             \
  }                                                                                             \
  static ulong name##_of(ulong a, ulong b, ulong *far, ulong *near, ulong *own)

#define ONE_OF(n) ((n) % 3 == 0 ? far : (n) % 3 == 1 ? near : own)

SPACES_CASE(chosen_at_run_time) {
  ulong *to = ONE_OF(a), *from = ONE_OF(b);
  to[b & 7] += from[a & 7];
  return *from;
}

SPACES_CASE(swapped_in_a_loop) {
  ulong *p = near, *q = ONE_OF(a);
  for (int i = 0; i < (b & 7); i++) {
    ulong *next = q + 1;
    *p += *q;
    q = p, p = next;
  }
  return *p;
}

SPACES_CASE(walked_to_an_end) {
  ulong sum = 0;
  for (ulong *p = near + (a & 7), *end = near + (b & 7); p < end; p++) sum += *p;
  for (ulong *p = own + (a & 7); p != own; p--) sum += *p;
  ulong *any = ONE_OF(a);
  for (ulong *p = any + (b & 7); p > any; p--) sum += *p + (p - any);
  return sum;
}

SPACES_CASE(compared_and_null) {
  ulong *p = a & 8 ? 0 : ONE_OF(a), *q = b & 8 ? 0 : ONE_OF(b);
  local ulong *maybe = a & 1 ? (local ulong *)near : 0;
  private ulong *perhaps = b & 1 ? (private ulong *)own : 0;
  ulong *widened = maybe;
  return (p == q) + 2 * !p + 4 * (widened == 0) + 8 * ((ulong *)perhaps == q) + 16 * !(local ulong *)widened +
         32 * (p == 0 && (private ulong *)p == 0) + (widened ? *widened : 0);
}

typedef struct link {
  ulong *word;
  struct link *next;
} link;

global link far_link;

SPACES_CASE(kept_in_memory) {
  link links[3] = {{near + 1, &far_link}, {own + 2, links}, {far + 3, links + 1}};
  far_link = (link){ONE_OF(b), 0};
  ulong sum = 0;
  for (link *at = links + a % 3; at; at = at->next) sum += ++*at->word;
  return sum;
}

SPACES_CASE(through_integers) {
  ulong *aligned = (ulong *)(((size_t)(private ulong *)own + 11) & ~(size_t)7);
  ulong *moved = (ulong *)(8 * (a & 7) + (size_t)(local ulong *)near);
  ulong *other = (ulong *)((size_t)far + ((size_t)ONE_OF(b) - (size_t)far));
  union { size_t number; ulong *pointer; } punned = {8 * (b & 7) + (size_t)near};
  return *aligned + 3 * *moved + 5 * *other + 7 * *punned.pointer + (size_t)(void *)(size_t)a;
}

typedef struct {
  ulong words[4];
} quad;

static OUT_OF_LINE ulong change_copy(quad copy, int index, ulong *out) {
  ulong *inner = copy.words;
  inner[index] = *out;
  return *out = copy.words[0] + copy.words[3];
}

SPACES_CASE(structures_and_vectors) {
  *(quad *)ONE_OF(a) = *(quad *)(ONE_OF(b) + 4);
  ulong sum = change_copy(*(quad *)ONE_OF(b), a & 3, ONE_OF(a + b));
  __builtin_memmove(ONE_OF(a) + (b & 3), near + 2, 8 * (a & 3));
  uchar *bytes = (uchar *)ONE_OF(b);
  bytes[a & 63] = bytes[b & 63];
  return sum;
}

static OUT_OF_LINE void advance(ulong **pointer, int by) { *pointer += by; }

SPACES_CASE(pointers_to_pointers) {
  ulong *p = near, *q = own, **either = a & 1 ? &p : &q;
  advance(&p, 1);
  advance(either, b & 3);
  return ++**either + 3 * *p + 5 * *q;
}
