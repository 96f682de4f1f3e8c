// Aggregates, initialisers and pointers.
#include "case.h"

typedef struct { char c; long l; short s[3]; float4 v; } Mixed;
typedef struct __attribute__((packed)) { char c; uint u; ulong l; } Packed;
typedef struct { uint words[70]; uchar tail[3]; } Large;
typedef struct Node { struct Node *next; uint value; } Node;
typedef union { ulong whole; uchar bytes[8]; ushort2 pairs[2]; } Overlay;

constant uint squares[] = {0, 1, 4, 9, 16, 25, 36, 49};
constant uint cubes[] = {0, 1, 8, 27, 64, 125, 216, 343};
constant uint *constant tables[] = {squares, cubes + 2, 0};
constant Mixed mixtures[] = {{1, -2, {3, 4, 5}, (float4)(6)}, {7}, {.s = {0, 8}}};

static OUT_OF_LINE Mixed changed(Mixed m, int i) {
  m.s[i] += m.c;
  m.v.z += m.s[2];
  return m;
}

CASE(structures_by_value) {
  Mixed before = {a, b, {a >> 8, a >> 16, 9}, (float4)(2)};
  Mixed after = changed(changed(before, b % 3), a % 3);
  return after.l + after.s[0] + 3 * after.s[1] + (long)after.v.z + 5 * before.s[b % 3];
}

CASE(packed_and_overlaid) {
  Packed rows[3] = {{1, a, b}, {2, b, a}};
  rows[2] = rows[a & 1];
  Overlay overlay = {rows[b % 3].l};
  overlay.bytes[a & 7] = rows[a % 3].u;
  overlay.pairs[b & 1].y++;
  return overlay.whole;
}

CASE(large_copies) {
  Large one = {{1, 2, 3}}, two[2];
  one.words[a % 70] = b;
  one.tail[b % 3] = a;
  two[a & 1] = one;
  two[~a & 1] = two[a & 1];
  return two[b & 1].words[a % 70] + two[0].words[b % 70] + two[1].tail[2];
}

CASE(constant_tables) {
  constant uint *table = tables[a % 3];
  Mixed m = mixtures[b % 3];
  return (table ? table[b % 6] : 1000) + m.c + m.l + m.s[a % 3] + (long)m.v.w + "letters"[a % 8];
}

CASE(private_table) {
  const uint primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
  uint copy[2][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
  copy[a & 1][b & 3] = primes[a & 7];
  return copy[b & 1][a & 3] * primes[b & 7];
}

// Clang 14 puts the constant rows of such an array in a variable of the program, in the private address space.
CASE(partly_constant_initialiser) {
  uint rows[3][6] = {{1, 2, 3, 4, 5, 6}, {a, b}, {7, 8, 9, 10, 11, 12}};
  ulong sum = 0;
  for (int i = 0; i < 3; i++) {
    struct { ulong first; uint rest[40]; } row = {a, {9, 8, 7, 6, 5, 4, 3, 2, 1, 9, 8, 7, 6, 5, 4, 3, 2, 1, 9, 8, 7}};
    sum += row.rest[(b + i) % 40] + row.first;
    row.rest[(b + i + 1) % 40] = sum;
    sum += row.rest[a % 40];
  }
  return rows[a % 3][b % 6] + sum;
}

CASE(linked_list) {
  Node nodes[4], *head = 0;
  for (int i = 0; i < 4; i++) {
    nodes[i].value = b >> 8 * i;
    if (a >> i & 1) {
      nodes[i].next = head;
      head = &nodes[i];
    }
  }
  ulong sum = 0;
  for (Node *node = head; node; node = node->next) sum = 31 * sum + node->value + (node - nodes);
  return sum;
}

CASE(pointer_arithmetic) {
  uchar bytes[64];
  for (uchar *at = bytes; at < bytes + 64; at++) *at = a + (at - bytes);
  uint *aligned = (uint *)((uintptr_t)(bytes + 3) & ~(uintptr_t)3);
  uchar *same = __builtin_align_up(bytes, 4);
  return (same == (uchar *)aligned) + bytes[b & 63];
}

CASE(vectors_of_pointers) {
  uint words[32], *starts[32];
  ulong sum = 0;
#pragma clang loop vectorize_width(4) unroll(disable)
  for (int i = 0; i < 32; i++) starts[i] = words + (i * (uint)a & 31);
#pragma clang loop vectorize_width(8) unroll(disable)
  for (int i = 0; i < 32; i++) words[i] = i * b, sum += i ^ a;
  return *starts[b & 31] + sum;
}

CASE(overlapping_moves) {
  uchar bytes[40];
  for (int i = 0; i < 40; i++) bytes[i] = i * 7;
  __builtin_memmove(bytes + (a & 7), bytes + (b & 7), a >> 3 & 31);
  __builtin_memset(bytes + (b & 15), a, b >> 4 & 7);
  ulong sum = 0;
  for (int i = 0; i < 40; i++) sum = sum * 3 + bytes[i];
  return sum;
}

kernel void table_of_local_arrays(global ulong *io) {
  local uint front[4], back[4], spare[4];
  local uint *buffers[] = {front, back + 1, spare, front + 2, 0};
  struct { int count; local uint *start; } views[2] = {{4, front}, {2, back + 2}};
  for (int i = 0; i < 4; i++) front[i] = i, back[i] = 10 * i, spare[i] = 100 * i;
  buffers[io[0] & 3][1] += 1000;
  io[0] = buffers[io[1] & 3][1] + views[io[1] & 1].start[1] + views[io[0] & 1].count + !buffers[io[1] % 5];
}

kernel void callee(global ulong *io) { io[0] += 3 * io[1]; }

kernel void kernel_calling_kernel(global ulong *io) {
  callee(io);
  callee(io);
}
