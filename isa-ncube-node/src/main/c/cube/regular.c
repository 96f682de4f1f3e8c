/* The groups and regular collectives of cube.h. */
#include "collective.h"

cube_group *cube_all(void) { return __cube_world(); }

int cube_rank(const cube_group *group) { return group->rank; }

int cube_size(const cube_group *group) { return group->size; }

cube_group *cube_split(cube_group *group, int colour, int key) {
  __cube_begin(group, __func__, NONE, NONE, NONE);
  return __cube_subgroup(group, colour, key);
}

void cube_free(cube_group *group) { __cube_release(group); }

#define COMBINER(name, type, result)                      \
  void name(const void *left, void *right, int count) {   \
    for (int i = 0; i < count; i++) {                     \
      type a = ((const type *)left)[i], b = ((type *)right)[i]; \
      ((type *)right)[i] = result;                        \
    }                                                     \
  }

COMBINER(cube_sum_int, unsigned, a + b)
COMBINER(cube_min_int, int, a < b ? a : b)
COMBINER(cube_max_int, int, a > b ? a : b)
COMBINER(cube_sum_double, double, a + b)
COMBINER(cube_min_double, double, a < b ? a : b)
COMBINER(cube_max_double, double, a > b ? a : b)

static void begin(cube_group *group, const char *routine, int root, int bytes) {
  __cube_begin(group, routine, root, bytes, NONE);
  __cube_bytes(bytes, 1);
}

void cube_barrier(cube_group *group) {
  begin(group, __func__, NONE, 0);
  __cube_barrier(group);
}

void cube_broadcast(cube_group *group, void *data, int bytes, int root) {
  begin(group, __func__, root, bytes);
  __cube_check_rank(group, root, "root");
  __cube_broadcast(group, data, bytes, root);
}

void cube_scatter(cube_group *group, const void *all, void *mine, int bytes, int root) {
  begin(group, __func__, root, bytes);
  __cube_check_rank(group, root, "root");
  layout pieces = equal_pieces(group, bytes);
  __cube_scatter(group, all, mine, &pieces, root);
}

void cube_gather(cube_group *group, const void *mine, void *all, int bytes, int root) {
  begin(group, __func__, root, bytes);
  __cube_check_rank(group, root, "root");
  layout pieces = equal_pieces(group, bytes);
  __cube_gather(group, mine, all, &pieces, root);
}

void cube_allgather(cube_group *group, const void *mine, void *all, int bytes) {
  begin(group, __func__, NONE, bytes);
  layout pieces = equal_pieces(group, bytes);
  __cube_keep((char *)all + group->rank * bytes, bytes, mine, bytes);
  __cube_allgather(group, all, &pieces);
}

void cube_alltoall(cube_group *group, const void *outgoing, void *incoming, int bytes) {
  begin(group, __func__, NONE, bytes);
  __cube_alltoall(group, outgoing, incoming, bytes);
}

void cube_shift(cube_group *group, const void *outgoing, void *incoming, int bytes, int distance) {
  __cube_begin(group, __func__, NONE, bytes, distance);
  int size = group->size, ahead = (distance % size + size) % size;
  __cube_exchange(group, (group->rank + ahead) % size, outgoing, __cube_bytes(bytes, 1),
                  (group->rank - ahead + size) % size, incoming, bytes);
}

static reduction begin_reduction(cube_group *group, const char *routine, int count, int size, cube_combiner *how,
                                 int root) {
  __cube_routine = routine;
  reduction result = {how, count, __cube_bytes(count, size)};
  __cube_begin(group, routine, root, result.bytes, (int)(long)how);
  return result;
}

void cube_reduce(cube_group *group, const void *mine, void *result, int count, int size, cube_combiner *how, int root) {
  reduction all = begin_reduction(group, __func__, count, size, how, root);
  __cube_check_rank(group, root, "root");
  __cube_reduce(group, mine, result, &all, root);
}

void cube_allreduce(cube_group *group, const void *mine, void *result, int count, int size, cube_combiner *how) {
  reduction all = begin_reduction(group, __func__, count, size, how, NONE);
  __cube_allreduce(group, mine, result, &all);
}

void cube_scan(cube_group *group, const void *mine, void *result, int count, int size, cube_combiner *how) {
  reduction all = begin_reduction(group, __func__, count, size, how, NONE);
  __cube_scan(group, mine, result, &all, 1);
}
