/* Groups of nodes, and the messages within one collective. */
#include <stdlib.h>
#include <string.h>

#include "collective.h"

/* Before it come the node calls, the group of all nodes and MPI_COMM_SELF. */
static int unused_context = 6;

cube_group *__cube_world(void) {
  static cube_group world;
  if (!world.size) {
    const configuration *cube = __cube_configuration();
    world = (cube_group){cube->node, cube->nodes, NULL, 2, 0};
  }
  return &world;
}

void __cube_check_rank(const cube_group *group, int rank, const char *role) {
  if (rank < 0 || rank >= group->size) {
    __cube_fail("the %s is %d, and the ranks are 0 to %d", role, rank, group->size - 1);
  }
}

void __cube_check_pieces(const cube_group *group, const cube_piece *pieces, int count) {
  int bytes = (group->size + 7) / 8;
  unsigned char *seen = memset(__cube_allocate(bytes), 0, bytes);
  for (const cube_piece *piece = pieces; piece < pieces + count; piece++) {
    unsigned rank = piece->rank;
    __cube_check_rank(group, rank, "rank of a piece");
    if (piece->bytes < 0) __cube_fail("the piece for rank %d has the negative size %d", rank, piece->bytes);
    if (seen[rank / 8] & 1 << rank % 8) __cube_fail("there are two pieces for rank %d", rank);
    seen[rank / 8] |= 1 << rank % 8;
  }
  free(seen);
}

void __cube_begin(cube_group *group, const char *routine, int root, int bytes, int operation) {
  __cube_routine = routine;
  if (!group) __cube_fail("the group is null");
  group->sequence = group->sequence == 0x7fffffff ? 1 : group->sequence + 1;
  kernel_announce(group->context, node_of(group, 0), group->sequence, group->size, root, bytes, operation);
}

void __cube_send_tagged(const cube_group *group, int rank, const void *data, int bytes, int tag) {
  receipt *when = bytes > __cube_configuration()->eager_bytes ? WHEN_ASKED_FOR : AT_ONCE;
  kernel_send(when, data, bytes, node_of(group, rank), group->context + 1, tag, group->rank);
}

void __cube_post_tagged(const cube_group *group, receipt *receipt, int rank, void *data, int room, int tag) {
  kernel_post(receipt, data, room, rank == ANY ? ANY : node_of(group, rank), group->context + 1, tag);
}

void __cube_send(const cube_group *group, int rank, const void *data, int bytes) {
  __cube_send_tagged(group, rank, data, bytes, group->sequence);
}

int __cube_receive(const cube_group *group, int rank, void *data, int room) {
  receipt received;
  __cube_post_tagged(group, &received, rank, data, room, group->sequence);
  await(&received);
  return received.bytes;
}

void __cube_exchange(const cube_group *group, int to, const void *outgoing, int bytes, int from, void *incoming,
                     int room) {
  receipt received;
  __cube_post_tagged(group, &received, from, incoming, room, group->sequence);
  __cube_send(group, to, outgoing, bytes);
  await(&received);
}

int __cube_expect(const cube_group *group, int rank) {
  receipt found;
  kernel_probe(&found, node_of(group, rank), group->context + 1, group->sequence, 1);
  return found.bytes;
}

void __cube_keep(void *target, int room, const void *source, int bytes) {
  if (bytes > room) __cube_fail("this rank's own %d bytes would be truncated to %d", bytes, room);
  if (target != source) memcpy(target, source, bytes);
}

typedef struct {
  int colour;
  int key;
  union {
    int unused_context;
    int rank;
  };
} member;

static int by_key(const void *first, const void *second) {
  const member *a = first, *b = second;
  return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->rank - b->rank;
}

static cube_group *new_group(int rank, int size, int *nodes) {
  cube_group *group = __cube_allocate(sizeof *group);
  *group = (cube_group){rank, size, nodes, unused_context - 2, 0};
  return group;
}

cube_group *__cube_subgroup(cube_group *group, int colour, int key) {
  layout pieces = equal_pieces(group, sizeof(member));
  member *members = __cube_allocate(pieces.total);
  members[group->rank] = (member){colour, key, {unused_context}};
  __cube_allgather(group, members, &pieces);
  int size = 0, in_order = 1;
  for (int rank = 0; rank < group->size; rank++) {
    member next = members[rank];
    if (next.unused_context > unused_context) unused_context = next.unused_context;
    if (next.colour != colour) continue;
    if (size && next.key < members[size - 1].key) in_order = 0;
    next.rank = rank;
    members[size++] = next;
  }
  unused_context += 2;
  cube_group *result = NULL;
  if (colour >= 0) {
    if (!in_order) qsort(members, size, sizeof *members, by_key);
    int unchanged = in_order && size == group->size && !group->nodes;
    result = new_group(group->rank, size, unchanged ? NULL : __cube_allocate(size * sizeof(int)));
    for (int rank = 0; rank < size && !unchanged; rank++) {
      result->nodes[rank] = node_of(group, members[rank].rank);
      if (members[rank].rank == group->rank) result->rank = rank;
    }
  }
  free(members);
  return result;
}

static void later_context(const void *left, void *right, int count) {
  if (*(const int *)left > *(int *)right) *(int *)right = *(const int *)left;
}

cube_group *__cube_duplicate(cube_group *group) {
  __cube_allreduce(group, &unused_context, &unused_context, &(reduction){later_context, 1, sizeof(int)});
  unused_context += 2;
  int bytes = group->size * sizeof(int);
  return new_group(group->rank, group->size, group->nodes ? memcpy(__cube_allocate(bytes), group->nodes, bytes) : NULL);
}

void __cube_release(cube_group *group) {
  if (!group || group == __cube_world()) return;
  free(group->nodes);
  free(group);
}
