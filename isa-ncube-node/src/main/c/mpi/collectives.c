/* The collectives whose pieces are all of one size, and the reductions. */
#include "internal.h"

static cube_group *begin_rooted(MPI_Comm comm, int root, int bytes) {
  cube_group *group = group_of(comm);
  __cube_check_rank(group, root, "root");
  __cube_begin(group, __cube_routine, root, bytes, NONE);
  return group;
}

static void require_same(int sent, int received) {
  if (sent > received) __cube_fail("pieces of %d bytes are sent, and would be truncated to %d", sent, received);
  if (sent < received) __cube_fail("pieces of %d bytes are sent, and pieces of %d are expected", sent, received);
}

static void require_buffer(const void *buffer) {
  if (buffer == MPI_IN_PLACE) __cube_fail("only the root may pass MPI_IN_PLACE");
}

int MPI_Barrier(MPI_Comm comm) {
  ENTER();
  cube_group *group = group_of(comm);
  __cube_begin(group, __func__, NONE, NONE, NONE);
  __cube_barrier(group);
  return MPI_SUCCESS;
}

int MPI_Bcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm) {
  ENTER();
  int is_root = group_of(comm)->rank == root;
  payload data;
  open_payload(&data, buffer, count, type_of(type), is_root);
  __cube_broadcast(begin_rooted(comm, root, data.size), data.bytes, data.size, root);
  close_payload(&data, is_root ? 0 : data.size);
  return MPI_SUCCESS;
}

/* The buffers of a collective in which a rank has its own piece and, unless it is not the root, one for every rank. */
typedef struct {
  payload mine;
  payload all;
  layout pieces;
} shares;

static void open_shares(shares *both, const cube_group *group, const void *mine, int count, MPI_Datatype type,
                        int has_all, const void *all, int each, MPI_Datatype all_type, int gathers) {
  int in_place = has_all && mine == MPI_IN_PLACE;
  if (has_all) {
    open_payload(&both->all, all, __cube_bytes(group->size, each), type_of(all_type), !gathers || in_place);
  } else {
    require_buffer(mine);
    open_incoming(&both->all, NULL, 0, MPI_BYTE);
  }
  int piece = both->all.size / group->size;
  if (in_place) {
    open_incoming(&both->mine, both->all.bytes + group->rank * piece, piece, MPI_BYTE);
  } else {
    open_payload(&both->mine, mine, count, type_of(type), gathers);
  }
  if (has_all) require_same(gathers ? both->mine.size : piece, gathers ? piece : both->mine.size);
  both->pieces = equal_pieces(group, both->mine.size);
}

static int close_shares(shares *both, int gathers) {
  close_payload(&both->mine, gathers ? 0 : both->mine.size);
  close_payload(&both->all, gathers ? both->all.size : 0);
  return MPI_SUCCESS;
}

int MPI_Gather(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, int in_count,
               MPI_Datatype in_type, int root, MPI_Comm comm) {
  ENTER();
  cube_group *group = group_of(comm);
  shares both;
  open_shares(&both, group, outgoing, out_count, out_type, group->rank == root, incoming, in_count, in_type, 1);
  __cube_gather(begin_rooted(comm, root, both.mine.size), both.mine.bytes, both.all.bytes, &both.pieces, root);
  return close_shares(&both, 1);
}

int MPI_Scatter(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, int in_count,
                MPI_Datatype in_type, int root, MPI_Comm comm) {
  ENTER();
  cube_group *group = group_of(comm);
  shares both;
  open_shares(&both, group, incoming, in_count, in_type, group->rank == root, outgoing, out_count, out_type, 0);
  __cube_scatter(begin_rooted(comm, root, both.mine.size), both.all.bytes, both.mine.bytes, &both.pieces, root);
  return close_shares(&both, 0);
}

int MPI_Allgather(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, int in_count,
                  MPI_Datatype in_type, MPI_Comm comm) {
  ENTER();
  cube_group *group = group_of(comm);
  shares both;
  open_shares(&both, group, outgoing, out_count, out_type, 1, incoming, in_count, in_type, 1);
  int bytes = both.mine.size;
  __cube_begin(group, __func__, NONE, bytes, NONE);
  __cube_keep(both.all.bytes + group->rank * bytes, bytes, both.mine.bytes, bytes);
  __cube_allgather(group, both.all.bytes, &both.pieces);
  return close_shares(&both, 1);
}

/* The buffers of a collective that turns one array into another, or into itself. */
typedef struct {
  payload in;
  payload out;
} operands;

static void open_operands(operands *both, const void *input, int in_count, MPI_Datatype in_type, void *output,
                          int out_count, MPI_Datatype out_type) {
  open_payload(&both->out, output, out_count, type_of(out_type), input == MPI_IN_PLACE);
  if (input == MPI_IN_PLACE) {
    open_outgoing(&both->in, both->out.bytes, both->out.size, MPI_BYTE);
  } else {
    open_outgoing(&both->in, input, in_count, in_type);
  }
}

static int close_operands(operands *both, int has_result) {
  close_payload(&both->in, 0);
  close_payload(&both->out, has_result ? both->out.size : 0);
  return MPI_SUCCESS;
}

int MPI_Alltoall(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, int in_count,
                 MPI_Datatype in_type, MPI_Comm comm) {
  ENTER();
  cube_group *group = group_of(comm);
  int size = group->size;
  operands both;
  open_operands(&both, outgoing, outgoing == MPI_IN_PLACE ? 0 : __cube_bytes(size, out_count), out_type, incoming,
                __cube_bytes(size, in_count), in_type);
  require_same(both.in.size / size, both.out.size / size);
  __cube_begin(group, __func__, NONE, both.in.size / size, NONE);
  __cube_alltoall(group, both.in.bytes, both.out.bytes, both.in.size / size);
  return close_operands(&both, 1);
}

int MPI_Reduce(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm) {
  ENTER();
  cube_group *group = group_of(comm);
  __cube_check_rank(group, root, "root");
  if (group->rank != root) require_buffer(mine);
  reduction how = __mpi_begin_reduction(group, count, type, op, root);
  operands both;
  open_operands(&both, mine, count, type, result, group->rank == root ? count : 0, type);
  __cube_reduce(group, both.in.bytes, both.out.bytes, &how, root);
  return close_operands(&both, 1);
}

int MPI_Allreduce(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  ENTER();
  cube_group *group = group_of(comm);
  reduction how = __mpi_begin_reduction(group, count, type, op, NONE);
  operands both;
  open_operands(&both, mine, count, type, result, count, type);
  __cube_allreduce(group, both.in.bytes, both.out.bytes, &how);
  return close_operands(&both, 1);
}

static int scan(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm, int inclusive) {
  cube_group *group = group_of(comm);
  reduction how = __mpi_begin_reduction(group, count, type, op, NONE);
  operands both;
  open_operands(&both, mine, count, type, result, count, type);
  __cube_scan(group, both.in.bytes, both.out.bytes, &how, inclusive);
  return close_operands(&both, inclusive || group->rank);
}

int MPI_Scan(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  ENTER();
  return scan(mine, result, count, type, op, comm, 1);
}

int MPI_Exscan(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  ENTER();
  return scan(mine, result, count, type, op, comm, 0);
}

/* Without `counts`, each rank gets `count` elements. */
static int reduce_scatter(const void *mine, void *result, const int *counts, int count, MPI_Datatype type, MPI_Op op,
                          MPI_Comm comm) {
  cube_group *group = group_of(comm);
  int *starts = __cube_allocate((group->size + 1) * sizeof *starts), total = 0;
  for (int rank = 0; rank <= group->size; rank++) {
    starts[rank] = __cube_bytes(total, type_of(type)->size);
    if (rank < group->size) total += __cube_bytes(counts ? counts[rank] : count, 1);
  }
  reduction how = __mpi_begin_reduction(group, total, type, op, NONE);
  payload in, out;
  open_outgoing(&in, mine == MPI_IN_PLACE ? result : mine, total, type);
  open_incoming(&out, result, counts ? counts[group->rank] : count, type);
  char *whole = group->rank ? NULL : __cube_allocate(how.bytes);
  __cube_reduce(group, in.bytes, whole, &how, 0);
  __cube_scatter(group, whole, out.bytes, &(layout){starts}, 0);
  close_payload(&in, 0);
  close_payload(&out, out.size);
  free(whole);
  free(starts);
  return MPI_SUCCESS;
}

int MPI_Reduce_scatter(const void *mine, void *result, const int *counts, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  ENTER();
  return reduce_scatter(mine, result, counts, 0, type, op, comm);
}

int MPI_Reduce_scatter_block(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  ENTER();
  return reduce_scatter(mine, result, NULL, count, type, op, comm);
}
