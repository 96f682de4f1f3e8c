/* The collective algorithms, which cube.h and mpi.h both offer. A caller begins with __cube_begin. */
#ifndef COLLECTIVE_H
#define COLLECTIVE_H

#include <cube.h>

#include "kernel.h"

#define MAX_DIMENSIONS 13

/* For a root, a size or an operation that the members need not agree on. */
#define NONE (-1)

struct cube_group {
  int rank;
  int size;
  int *nodes; /* by rank; null if ranks are node numbers */
  int context;
  int sequence; /* of the present collective, and the tag of its messages */
};

/* Where each rank's piece lies in the whole: as `starts` says, or else `piece` bytes each until `total` is used up. */
typedef struct {
  const int *starts;
  int piece;
  int total;
} layout;

typedef struct {
  cube_combiner *combine;
  int count;
  int bytes;
} reduction;

static inline int node_of(const cube_group *group, int rank) { return group->nodes ? group->nodes[rank] : rank; }

static inline int is_power_of_two(int number) { return (number & (number - 1)) == 0; }

/* Whether ranks that differ in one bit are joined by a link. */
static inline int is_whole_cube(const cube_group *group) {
  return !group->nodes && __cube_configuration()->is_hypercube;
}

static inline int dimensions_of(const cube_group *group) {
  int dimensions = 0;
  while (1 << dimensions < group->size) dimensions++;
  return dimensions;
}

static inline int start_of(const layout *pieces, int rank) {
  if (pieces->starts) return pieces->starts[rank];
  return (unsigned)rank * pieces->piece < (unsigned)pieces->total ? rank * pieces->piece : pieces->total;
}

static inline layout equal_pieces(const cube_group *group, int bytes) {
  return (layout){0, bytes, __cube_bytes(group->size, bytes)};
}

cube_group *__cube_world(void);
cube_group *__cube_subgroup(cube_group *group, int colour, int key);
cube_group *__cube_duplicate(cube_group *group);
void __cube_release(cube_group *group);
void __cube_check_rank(const cube_group *group, int rank, const char *role);
void __cube_check_pieces(const cube_group *group, const cube_piece *pieces, int count);
void __cube_begin(cube_group *group, const char *routine, int root, int bytes, int operation);

/* Messages of the present collective. A send returns at once, and the data may then be changed. */
void __cube_send_tagged(const cube_group *group, int rank, const void *data, int bytes, int tag);
void __cube_post_tagged(const cube_group *group, receipt *receipt, int rank, void *data, int room, int tag);
void __cube_send(const cube_group *group, int rank, const void *data, int bytes);
int __cube_receive(const cube_group *group, int rank, void *data, int room);
void __cube_exchange(const cube_group *group, int to, const void *outgoing, int bytes, int from, void *incoming,
                     int room);

/* The size of the next message from a rank, once it is there. */
int __cube_expect(const cube_group *group, int rank);

/* memcpy within the node, for a piece that needs no message. It does nothing if both places are the same. */
void __cube_keep(void *target, int room, const void *source, int bytes);

void __cube_barrier(cube_group *group);
void __cube_broadcast(cube_group *group, void *data, int bytes, int root);
void __cube_scatter(cube_group *group, const void *all, void *mine, const layout *pieces, int root);
void __cube_gather(cube_group *group, const void *mine, void *all, const layout *pieces, int root);

/* Each node's own piece is in its place already. */
void __cube_allgather(cube_group *group, void *all, const layout *pieces);
void __cube_alltoall(cube_group *group, const void *outgoing, void *incoming, int bytes);

/* The ranks to send to and to receive from in one of the size - 1 rounds in which each rank meets each other. */
void __cube_partners(const cube_group *group, int round, int *to, int *from);

void __cube_reduce(cube_group *group, const void *mine, void *result, const reduction *how, int root);
void __cube_allreduce(cube_group *group, const void *mine, void *result, const reduction *how);

/* An exclusive scan leaves the result of rank 0 as it was. */
void __cube_scan(cube_group *group, const void *mine, void *result, const reduction *how, int inclusive);

void __cube_multiscatter(cube_group *group, const cube_piece *pieces, int count, void *mine, int room, int root);

#endif
