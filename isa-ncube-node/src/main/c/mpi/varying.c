/* The collectives whose pieces vary in size. As in MPICH, an empty piece is not sent, and a piece may be shorter than
 * the room for it. */
#include "internal.h"

typedef struct {
  const void *buffer;
  const int *counts;
  const int *places;
  datatype *type;
} array;

static void *piece_of(const array *all, int rank) { return (char *)all->buffer + all->places[rank] * all->type->extent; }

static void open_piece(payload *piece, const array *all, int rank, int packs) {
  open_payload(piece, piece_of(all, rank), all->counts[rank], all->type, packs);
}

static cube_group *begin(MPI_Comm comm, int root) {
  cube_group *group = group_of(comm);
  __cube_begin(group, __cube_routine, root, NONE, NONE);
  return group;
}

/* Moves a rank's piece for itself, and closes both ends. */
static void keep(payload *target, payload *source) {
  __cube_keep(target->bytes, target->size, source->bytes, source->size);
  close_payload(target, source->size);
  close_payload(source, 0);
}

typedef struct {
  receipt receipt;
  payload data;
} arrival;

static void post(cube_group *group, arrival *one, const array *all, int rank) {
  open_piece(&one->data, all, rank, 0);
  if (one->data.size) __cube_post_tagged(group, &one->receipt, rank, one->data.bytes, one->data.size, group->sequence);
}

static void take(arrival *one) {
  if (one->data.size) await(&one->receipt);
  close_payload(&one->data, one->data.size ? one->receipt.bytes : 0);
}

static void send(cube_group *group, int rank, payload *data) {
  if (data->size) __cube_send(group, rank, data->bytes, data->size);
  close_payload(data, 0);
}

int MPI_Gatherv(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, const int *in_counts,
                const int *in_places, MPI_Datatype in_type, int root, MPI_Comm comm) {
  ENTER();
  cube_group *group = begin(comm, root);
  __cube_check_rank(group, root, "root");
  payload mine, place;
  if (group->rank != root) {
    open_outgoing(&mine, outgoing, out_count, out_type);
    send(group, root, &mine);
    return MPI_SUCCESS;
  }
  array all = {incoming, in_counts, in_places, type_of(in_type)};
  arrival *arrivals = __cube_allocate(group->size * sizeof *arrivals);
  for (int rank = 0; rank < group->size; rank++) {
    if (rank != root) post(group, &arrivals[rank], &all, rank);
  }
  if (outgoing != MPI_IN_PLACE) {
    open_outgoing(&mine, outgoing, out_count, out_type);
    open_piece(&place, &all, root, 0);
    keep(&place, &mine);
  }
  for (int rank = 0; rank < group->size; rank++) {
    if (rank != root) take(&arrivals[rank]);
  }
  free(arrivals);
  return MPI_SUCCESS;
}

int MPI_Scatterv(const void *outgoing, const int *out_counts, const int *out_places, MPI_Datatype out_type,
                 void *incoming, int in_count, MPI_Datatype in_type, int root, MPI_Comm comm) {
  ENTER();
  cube_group *group = begin(comm, root);
  __cube_check_rank(group, root, "root");
  int ranks = group->rank == root ? group->size : 0, in_place = ranks && incoming == MPI_IN_PLACE, count = 0;
  array all = {outgoing, out_counts, out_places, ranks ? type_of(out_type) : NULL};
  payload mine, *packed = __cube_allocate(ranks * (sizeof(payload) + sizeof(cube_piece)));
  cube_piece *pieces = (cube_piece *)(packed + ranks);
  for (int rank = 0; rank < ranks; rank++) {
    if (rank == root && in_place) continue;
    open_piece(&packed[count], &all, rank, 1);
    pieces[count] = (cube_piece){rank, packed[count].size, packed[count].bytes};
    count++;
  }
  /* Packed beforehand, since the piece may fill only part of it. */
  open_outgoing(&mine, incoming, in_place ? 0 : in_count, in_place ? MPI_BYTE : in_type);
  __cube_multiscatter(group, pieces, count, mine.bytes, mine.size, root);
  close_payload(&mine, mine.size);
  while (count--) close_payload(&packed[count], 0);
  free(packed);
  return MPI_SUCCESS;
}

int MPI_Allgatherv(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, const int *in_counts,
                   const int *in_places, MPI_Datatype in_type, MPI_Comm comm) {
  ENTER();
  cube_group *group = group_of(comm);
  array all = {incoming, in_counts, in_places, type_of(in_type)};
  int me = group->rank, *starts = __cube_allocate((group->size + 1) * sizeof *starts);
  int elements = 0, is_one_row = all.type->is_dense;
  starts[0] = 0;
  for (int rank = 0; rank < group->size; rank++) {
    is_one_row &= in_places[rank] == elements;
    elements += __cube_bytes(in_counts[rank], 1);
    starts[rank + 1] = __cube_bytes(elements, all.type->size);
  }
  layout pieces = {starts, 0, starts[group->size]};
  __cube_begin(group, __func__, NONE, pieces.total, NONE);
  char *whole = is_one_row ? incoming : __cube_allocate(pieces.total);
  payload mine;
  if (outgoing == MPI_IN_PLACE) {
    open_piece(&mine, &all, me, 1);
  } else {
    open_outgoing(&mine, outgoing, out_count, out_type);
  }
  __cube_keep(whole + starts[me], starts[me + 1] - starts[me], mine.bytes, mine.size);
  close_payload(&mine, 0);
  __cube_allgather(group, whole, &pieces);
  if (!is_one_row) {
    for (int rank = 0; rank < group->size; rank++) {
      __mpi_unpack(all.type, piece_of(&all, rank), whole + starts[rank], starts[rank + 1] - starts[rank]);
    }
    free(whole);
  }
  free(starts);
  return MPI_SUCCESS;
}

/* Received data reaches memory only when it is awaited, after the last send, so MPI_IN_PLACE needs no copy. */
int MPI_Alltoallv(const void *outgoing, const int *out_counts, const int *out_places, MPI_Datatype out_type,
                  void *incoming, const int *in_counts, const int *in_places, MPI_Datatype in_type, MPI_Comm comm) {
  ENTER();
  cube_group *group = begin(comm, NONE);
  array in = {incoming, in_counts, in_places, type_of(in_type)};
  array out = outgoing == MPI_IN_PLACE ? in : (array){outgoing, out_counts, out_places, type_of(out_type)};
  arrival *arrivals = __cube_allocate(group->size * sizeof *arrivals), *last = arrivals;
  payload piece, place;
  int to, from;
  for (int round = 1; round < group->size; round++) {
    __cube_partners(group, round, &to, &from);
    if (in.counts[from]) post(group, last++, &in, from);
  }
  for (int round = 1; round < group->size; round++) {
    __cube_partners(group, round, &to, &from);
    if (!out.counts[to]) continue;
    open_piece(&piece, &out, to, 1);
    send(group, to, &piece);
  }
  open_piece(&piece, &out, group->rank, 1);
  open_piece(&place, &in, group->rank, 0);
  keep(&place, &piece);
  for (arrival *next = arrivals; next < last; next++) take(next);
  free(arrivals);
  return MPI_SUCCESS;
}
