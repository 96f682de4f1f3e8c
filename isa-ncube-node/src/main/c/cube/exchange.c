/* The collectives in which all ranks are alike. Most exchange along one dimension of the cube after another. */
#include <stdlib.h>
#include <string.h>

#include "collective.h"

/* Combining saves start-ups, but moves a piece over half of the dimensions. It pays up to this size * dimensions. */
#define SHORT_ALLTOALL 512

void __cube_partners(const cube_group *group, int round, int *to, int *from) {
  int me = group->rank, size = group->size;
  if (is_power_of_two(size)) {
    /* No two of a round's e-cube routes share a link. */
    *to = *from = me ^ round;
  } else {
    *to = (me + round) % size;
    *from = (me - round + size) % size;
  }
}

void __cube_barrier(cube_group *group) {
  for (int bit = 1, to, from; bit < group->size; bit *= 2) {
    __cube_partners(group, bit, &to, &from);
    __cube_exchange(group, to, NULL, 0, from, NULL, 0);
  }
}

void __cube_allgather(cube_group *group, void *all, const layout *pieces) {
  char *whole = all;
  if (!is_power_of_two(group->size)) {
    __cube_gather(group, whole + start_of(pieces, group->rank), all, pieces, 0);
    __cube_broadcast(group, all, pieces->total, 0);
    return;
  }
  for (int bit = 1; bit < group->size; bit *= 2) {
    int peer = group->rank ^ bit, mine = group->rank & -bit, theirs = peer & -bit;
    int out = start_of(pieces, mine), in = start_of(pieces, theirs);
    __cube_exchange(group, peer, whole + out, start_of(pieces, mine + bit) - out, peer, whole + in,
                    start_of(pieces, theirs + bit) - in);
  }
}

/* After the step for a bit, that bit of a piece's place tells its source, and no longer its destination. */
static void alltoall_combined(cube_group *group, char *pieces, int bytes) {
  int total = group->size * bytes, half = total / 2;
  char *moving = __cube_allocate(half);
  for (int bit = 1; bit < group->size; bit *= 2) {
    int run = bit * bytes, peer = group->rank ^ bit;
    char *first = pieces + (peer & bit ? run : 0);
    for (int at = 0; at < half; at += run) memcpy(moving + at, first + 2 * at, run);
    __cube_exchange(group, peer, moving, half, peer, moving, half);
    for (int at = 0; at < half; at += run) memcpy(first + 2 * at, moving + at, run);
  }
  free(moving);
}

void __cube_alltoall(cube_group *group, const void *outgoing, void *incoming, int bytes) {
  int total = __cube_bytes(group->size, bytes);
  if (is_power_of_two(group->size) && bytes * dimensions_of(group) <= SHORT_ALLTOALL) {
    __cube_keep(incoming, total, outgoing, total);
    alltoall_combined(group, incoming, bytes);
    return;
  }
  char *copy = outgoing == incoming ? memcpy(__cube_allocate(total), outgoing, total) : NULL;
  const char *out = copy ? copy : outgoing;
  char *in = incoming;
  memcpy(in + group->rank * bytes, out + group->rank * bytes, bytes);
  for (int round = 1, to, from; round < group->size; round++) {
    __cube_partners(group, round, &to, &from);
    __cube_exchange(group, to, out + to * bytes, bytes, from, in + from * bytes, bytes);
  }
  free(copy);
}

/* Combines what a peer sent with what this rank has, the lower rank's on the left. */
static void merge(const reduction *how, void **partial, void **received, int peer_is_lower) {
  if (!peer_is_lower) {
    void *lower = *partial;
    *partial = *received;
    *received = lower;
  }
  how->combine(*received, *partial, how->count);
}

/* If the size is no power of two, the first ranks pair up, and one of each pair acts for both. */
void __cube_allreduce(cube_group *group, const void *mine, void *result, const reduction *how) {
  int me = group->rank, bytes = how->bytes, acting = 1;
  while (2 * acting <= group->size) acting *= 2;
  int pairs = group->size - acting, paired = me < 2 * pairs;
  if (paired && me % 2 == 0) {
    __cube_exchange(group, me + 1, mine, bytes, me + 1, result, bytes);
    return;
  }
  __cube_keep(result, bytes, mine, bytes);
  void *scratch = __cube_allocate(bytes), *partial = result, *received = scratch;
  if (paired) {
    __cube_receive(group, me - 1, received, bytes);
    merge(how, &partial, &received, 1);
  }
  int place = paired ? me / 2 : me - pairs;
  for (int bit = 1; bit < acting; bit *= 2) {
    int other = place ^ bit, peer = other < pairs ? 2 * other + 1 : other + pairs;
    __cube_exchange(group, peer, partial, bytes, peer, received, bytes);
    merge(how, &partial, &received, peer < me);
  }
  if (paired) __cube_send(group, me - 1, partial, bytes);
  __cube_keep(result, bytes, partial, bytes);
  free(scratch);
}

void __cube_scan(cube_group *group, const void *mine, void *result, const reduction *how, int inclusive) {
  int bytes = how->bytes, has_result = inclusive;
  char *scratch = __cube_allocate(__cube_bytes(2, bytes));
  void *subcube = memcpy(scratch, mine, bytes), *received = scratch + bytes;
  if (inclusive) __cube_keep(result, bytes, mine, bytes);
  for (int bit = 1; bit < group->size; bit *= 2) {
    int peer = group->rank ^ bit;
    if (peer >= group->size) continue;
    __cube_exchange(group, peer, subcube, bytes, peer, received, bytes);
    if (peer < group->rank) {
      if (has_result) {
        how->combine(received, result, how->count);
      } else {
        memcpy(result, received, bytes);
      }
      has_result = 1;
    }
    merge(how, &subcube, &received, peer < group->rank);
  }
  free(scratch);
}
