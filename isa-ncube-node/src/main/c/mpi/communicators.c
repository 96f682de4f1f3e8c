/* Communicators and groups. */
#include "internal.h"

communicator __mpi_world;

static handles communicators = {"communicator", MPI_COMM_SELF + 1};

/* An MPI_Group is a cube_group without a context. */
static handles groups = {"group", MPI_GROUP_EMPTY + 1};

communicator *__mpi_communicator(MPI_Comm comm) {
  static cube_group alone = {0, 1, NULL, 4, 0};
  static communicator self = {&alone};
  if (comm == MPI_COMM_WORLD) return &__mpi_world;
  if (comm != MPI_COMM_SELF) return __mpi_find(&communicators, comm);
  alone.nodes = &__mpi_world.group->rank;
  return &self;
}

MPI_Comm __mpi_new_communicator(cube_group *group) {
  if (!group) return MPI_COMM_NULL;
  communicator *made = __cube_allocate(sizeof *made);
  *made = (communicator){group};
  return __mpi_register(&communicators, made);
}

int MPI_Comm_rank(MPI_Comm comm, int *rank) {
  ENTER();
  *rank = group_of(comm)->rank;
  return MPI_SUCCESS;
}

int MPI_Comm_size(MPI_Comm comm, int *size) {
  ENTER();
  *size = group_of(comm)->size;
  return MPI_SUCCESS;
}

static int split(MPI_Comm comm, int colour, int key, MPI_Comm *result) {
  __cube_begin(group_of(comm), __cube_routine, NONE, NONE, NONE);
  *result = __mpi_new_communicator(__cube_subgroup(group_of(comm), colour, key));
  return MPI_SUCCESS;
}

int MPI_Comm_split(MPI_Comm comm, int colour, int key, MPI_Comm *result) {
  ENTER();
  if (colour < 0 && colour != MPI_UNDEFINED) __cube_fail("the colour %d is negative", colour);
  return split(comm, colour, key, result);
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *result) {
  ENTER();
  communicator *old = __mpi_communicator(comm);
  __cube_begin(old->group, __func__, NONE, NONE, NONE);
  *result = __mpi_new_communicator(__cube_duplicate(old->group));
  if (old->grid) {
    communicator *made = __mpi_communicator(*result);
    int bytes = old->dimensions * sizeof *old->grid;
    made->dimensions = old->dimensions;
    made->grid = memcpy(__cube_allocate(bytes), old->grid, bytes);
  }
  return MPI_SUCCESS;
}

int MPI_Comm_free(MPI_Comm *comm) {
  ENTER();
  if (*comm == MPI_COMM_WORLD || *comm == MPI_COMM_SELF) __cube_fail("a predefined communicator cannot be freed");
  communicator *old = __mpi_unregister(&communicators, comm);
  __cube_release(old->group);
  free(old->grid);
  free(old);
  return MPI_SUCCESS;
}

static const cube_group *members_of(MPI_Group group) {
  static const cube_group nobody = {MPI_UNDEFINED};
  return group == MPI_GROUP_EMPTY ? &nobody : __mpi_find(&groups, group);
}

static int rank_of(const cube_group *group, int node) {
  if (!group->nodes) return node < group->size ? node : MPI_UNDEFINED;
  for (int rank = 0; rank < group->size; rank++) {
    if (group->nodes[rank] == node) return rank;
  }
  return MPI_UNDEFINED;
}

static cube_group *empty_group(int room) {
  cube_group *made = __cube_allocate(sizeof *made);
  *made = (cube_group){MPI_UNDEFINED, 0, __cube_allocate(__cube_bytes(room, sizeof(int)))};
  return made;
}

static void add(cube_group *group, int node) {
  if (node == __mpi_world.group->rank) group->rank = group->size;
  group->nodes[group->size++] = node;
}

static int publish(cube_group *group, MPI_Group *result) {
  *result = group->size ? __mpi_register(&groups, group) : MPI_GROUP_EMPTY;
  if (!group->size) __cube_release(group);
  return MPI_SUCCESS;
}

/* Adds the members of `from` that are in `filter`, or those that are not. */
static cube_group *add_filtered(cube_group *group, const cube_group *from, const cube_group *filter, int inside) {
  for (int rank = 0; rank < from->size; rank++) {
    if ((rank_of(filter, node_of(from, rank)) != MPI_UNDEFINED) == inside) add(group, node_of(from, rank));
  }
  return group;
}

static cube_group *filtered(const cube_group *from, const cube_group *filter, int inside) {
  return add_filtered(empty_group(from->size), from, filter, inside);
}

static cube_group *listed(const cube_group *from, int count, const int *ranks) {
  cube_group *made = empty_group(count);
  for (int i = 0; i < count; i++) {
    __cube_check_rank(from, ranks[i], "listed rank");
    add(made, node_of(from, ranks[i]));
  }
  return made;
}

int MPI_Comm_group(MPI_Comm comm, MPI_Group *group) {
  ENTER();
  return publish(filtered(group_of(comm), members_of(MPI_GROUP_EMPTY), 0), group);
}

int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *result) {
  ENTER();
  const cube_group *members = members_of(group);
  return split(comm, members->rank == MPI_UNDEFINED ? MPI_UNDEFINED : node_of(members, 0), members->rank, result);
}

/* Only the members call, so they agree on a context under a tag that the communicator's own collectives lack. */
int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *result) {
  ENTER();
  cube_group members = *members_of(group);
  members.context = group_of(comm)->context;
  members.sequence = 0x40000000 | tag;
  *result = __mpi_new_communicator(members.rank == MPI_UNDEFINED ? NULL : __cube_duplicate(&members));
  return MPI_SUCCESS;
}

static int compare(const cube_group *one, const cube_group *other, int if_the_same) {
  int result = one->size == other->size ? if_the_same : MPI_UNEQUAL;
  for (int rank = 0; rank < one->size && result != MPI_UNEQUAL; rank++) {
    if (node_of(one, rank) == node_of(other, rank)) continue;
    result = rank_of(other, node_of(one, rank)) == MPI_UNDEFINED ? MPI_UNEQUAL : MPI_SIMILAR;
  }
  return result;
}

int MPI_Comm_compare(MPI_Comm first, MPI_Comm second, int *result) {
  ENTER();
  *result = compare(group_of(first), group_of(second), first == second ? MPI_IDENT : MPI_CONGRUENT);
  return MPI_SUCCESS;
}

int MPI_Group_compare(MPI_Group first, MPI_Group second, int *result) {
  ENTER();
  *result = compare(members_of(first), members_of(second), MPI_IDENT);
  return MPI_SUCCESS;
}

int MPI_Group_range_incl(MPI_Group group, int count, int ranges[][3], MPI_Group *result) {
  ENTER();
  const cube_group *from = members_of(group);
  cube_group *made = empty_group(from->size);
  for (int i = 0; i < count; i++) {
    int last = ranges[i][1], step = ranges[i][2];
    for (int rank = ranges[i][0]; step > 0 ? rank <= last : rank >= last; rank += step) {
      __cube_check_rank(from, rank, "listed rank");
      if (made->size == from->size) __cube_fail("the ranges name a rank twice");
      add(made, node_of(from, rank));
    }
  }
  return publish(made, result);
}

int MPI_Group_size(MPI_Group group, int *size) {
  ENTER();
  *size = members_of(group)->size;
  return MPI_SUCCESS;
}

int MPI_Group_rank(MPI_Group group, int *rank) {
  ENTER();
  *rank = members_of(group)->rank;
  return MPI_SUCCESS;
}

int MPI_Group_incl(MPI_Group group, int count, const int *ranks, MPI_Group *result) {
  ENTER();
  return publish(listed(members_of(group), count, ranks), result);
}

int MPI_Group_excl(MPI_Group group, int count, const int *ranks, MPI_Group *result) {
  ENTER();
  cube_group *excluded = listed(members_of(group), count, ranks);
  publish(filtered(members_of(group), excluded, 0), result);
  __cube_release(excluded);
  return MPI_SUCCESS;
}

int MPI_Group_union(MPI_Group first, MPI_Group second, MPI_Group *result) {
  ENTER();
  const cube_group *one = members_of(first), *other = members_of(second);
  cube_group *both = add_filtered(empty_group(one->size + other->size), one, members_of(MPI_GROUP_EMPTY), 0);
  return publish(add_filtered(both, other, one, 0), result);
}

int MPI_Group_intersection(MPI_Group first, MPI_Group second, MPI_Group *result) {
  ENTER();
  return publish(filtered(members_of(first), members_of(second), 1), result);
}

int MPI_Group_difference(MPI_Group first, MPI_Group second, MPI_Group *result) {
  ENTER();
  return publish(filtered(members_of(first), members_of(second), 0), result);
}

int MPI_Group_translate_ranks(MPI_Group from, int count, const int *ranks, MPI_Group to, int *result) {
  ENTER();
  for (int i = 0; i < count; i++) {
    if (ranks[i] != MPI_PROC_NULL) __cube_check_rank(members_of(from), ranks[i], "listed rank");
    result[i] = ranks[i] == MPI_PROC_NULL ? MPI_PROC_NULL : rank_of(members_of(to), node_of(members_of(from), ranks[i]));
  }
  return MPI_SUCCESS;
}

int MPI_Group_free(MPI_Group *group) {
  ENTER();
  if (*group != MPI_GROUP_EMPTY) __cube_release(__mpi_unregister(&groups, group));
  *group = MPI_GROUP_NULL;
  return MPI_SUCCESS;
}
