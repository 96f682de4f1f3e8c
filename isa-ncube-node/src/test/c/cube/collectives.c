/* Checks every collective on random sizes, roots and groups, against what each rank can work out for itself.
 * Arguments: a seed, the number of rounds, and a directory for files. It prints only what is wrong. */
#include <cube.h>
#include <cube_balance.h>
#include <cube_io.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned seed, salt;
static int me, size, failures;
static const char *scratch;

static unsigned mix(unsigned a, unsigned b) {
  a = (a ^ b * 0x9e3779b9u ^ salt) * 0x85ebca6bu;
  return (a ^ a >> 15) * 0xc2b2ae35u >> 4;
}

/* The same on all ranks. */
static int draw(int limit) { return mix(seed++, 1) % limit; }

/* Around each size at which an algorithm changes. */
static int draw_bytes(int most) {
  static const int scales[] = {2, 9, 200, 700, 5000, 40000};
  return draw(scales[draw(6)]) % (most + 1);
}

static void expect(int holds, const char *what) {
  if (!holds && failures++ < 5) printf("%s is wrong at rank %d of %d, salt %u\n", what, me, size, salt);
}

static char *fill(char *data, int bytes, int from, int to) {
  unsigned start = mix(from, to);
  for (int i = 0; i < bytes; i++) data[i] = start + i + (i >> 8);
  return data;
}

static void expect_piece(const char *data, int bytes, int from, int to, const char *what) {
  char *wanted = fill(malloc(bytes + 1), bytes, from, to);
  expect(memcmp(data, wanted, bytes) == 0, what);
  free(wanted);
}

/* Affine maps compose associatively, and do not commute. */
typedef struct {
  unsigned scale, offset;
} map;

static map map_of(int rank, int i) { return (map){mix(rank, i) | 1, mix(i, rank + 1)}; }

static void compose(const void *lefts, void *rights, int count) {
  const map *left = lefts;
  for (map *right = rights; count--; left++, right++) {
    *right = (map){left->scale * right->scale, left->offset * right->scale + right->offset};
  }
}

static void compose_for_mpi(void *left, void *right, int *count, MPI_Datatype *type) { compose(left, right, *count); }

static void expect_composed(const map *result, int first, int count, int ranks, const char *what) {
  for (int i = 0; i < count; i++) {
    map wanted = {1, 0};
    for (int rank = 0; rank < ranks; rank++) {
      map next = map_of(rank, first + i);
      compose(&wanted, &next, 1);
      wanted = next;
    }
    expect(result[i].scale == wanted.scale && result[i].offset == wanted.offset, what);
  }
}

/* Through cube.h if there is a group, and otherwise through MPI. */
#define EITHER(library, mpi) (group ? library : (void)mpi)

static void regular(cube_group *group, MPI_Comm comm) {
  int root = draw(size), bytes = draw_bytes(250000 / size / size), whole = draw_bytes(40000);
  char *all = malloc(size * bytes + whole + 1), *other = malloc(size * bytes + 1), *mine = malloc(bytes + 1);
  EITHER(cube_barrier(group), MPI_Barrier(comm));
  fill(all, whole, me, 0);
  EITHER(cube_broadcast(group, all, whole, root), MPI_Bcast(all, whole, MPI_BYTE, root, comm));
  expect_piece(all, whole, root, 0, "broadcast");
  for (int rank = 0; rank < size; rank++) fill(all + rank * bytes, bytes, me, rank);
  EITHER(cube_scatter(group, all, mine, bytes, root), MPI_Scatter(all, bytes, MPI_BYTE, mine, bytes, MPI_BYTE, root, comm));
  expect_piece(mine, bytes, root, me, "scatter");
  int in_place = draw(2);
  if (in_place) memcpy(other, all, size * bytes);
  EITHER(cube_alltoall(group, in_place ? other : all, other, bytes),
         MPI_Alltoall(in_place ? MPI_IN_PLACE : all, bytes, MPI_BYTE, other, bytes, MPI_BYTE, comm));
  for (int rank = 0; rank < size; rank++) expect_piece(other + rank * bytes, bytes, rank, me, "all-to-all");
  fill(mine, bytes, me, -1);
  EITHER(cube_gather(group, mine, all, bytes, root), MPI_Gather(mine, bytes, MPI_BYTE, all, bytes, MPI_BYTE, root, comm));
  for (int rank = 0; rank < size && me == root; rank++) expect_piece(all + rank * bytes, bytes, rank, -1, "gather");
  EITHER(cube_allgather(group, mine, other, bytes), MPI_Allgather(mine, bytes, MPI_BYTE, other, bytes, MPI_BYTE, comm));
  for (int rank = 0; rank < size; rank++) expect_piece(other + rank * bytes, bytes, rank, -1, "all-gather");
  if (group) {
    int distance = draw(4 * size) - 2 * size;
    cube_shift(group, mine, other, bytes, distance);
    expect_piece(other, bytes, (me - distance + 2 * size) % size, -1, "shift");
  }
  free(all);
  free(other);
  free(mine);
}

static void reductions(cube_group *group, MPI_Comm comm, MPI_Datatype type, MPI_Op op) {
  int root = draw(size), count = draw(12), each = sizeof(map), counts[size], before = 0, total = 0;
  for (int rank = 0; rank < size; total += counts[rank++]) {
    counts[rank] = draw(3);
    if (rank == me) before = total;
  }
  map mine[12 + total], result[12];
  for (int i = 0; i < 12 + total; i++) mine[i] = map_of(me, i);
  EITHER(cube_reduce(group, mine, result, count, each, compose, root), MPI_Reduce(mine, result, count, type, op, root, comm));
  if (me == root) expect_composed(result, 0, count, size, "reduce");
  EITHER(cube_allreduce(group, mine, result, count, each, compose), MPI_Allreduce(mine, result, count, type, op, comm));
  expect_composed(result, 0, count, size, "all-reduce");
  memcpy(result, mine, sizeof result);
  EITHER(cube_scan(group, result, result, count, each, compose), MPI_Scan(MPI_IN_PLACE, result, count, type, op, comm));
  expect_composed(result, 0, count, me + 1, "scan");
  if (group) return;
  MPI_Exscan(mine, result, count, type, op, comm);
  if (me) expect_composed(result, 0, count, me, "exclusive scan");
  MPI_Reduce_scatter(mine, result, counts, type, op, comm);
  expect_composed(result, before, counts[me], size, "reduce-scatter");
}

static int longest_piece, sparseness;

static int bytes_between(int from, int to) {
  unsigned chance = mix(to + 77, from);
  return chance % sparseness ? 0 : 1 + (chance >> 8) % (chance & 128 ? longest_piece : 60);
}

static void varying(MPI_Comm comm) {
  int root = draw(size), gap = draw(2), out[size], out_at[size], in[size], in_at[size], shared[size], shared_at[size];
  int out_end = 0, in_end = 0, shared_end = 0;
  for (int rank = 0; rank < size; rank++) {
    out_at[rank] = out_end;
    out_end += (out[rank] = bytes_between(me, rank)) + gap;
    in_at[rank] = in_end;
    in_end += (in[rank] = bytes_between(rank, me)) + gap;
    shared_at[rank] = shared_end;
    shared_end += (shared[rank] = bytes_between(rank, root)) + gap;
  }
  char *outgoing = malloc(out_end + 1), *incoming = calloc(in_end + 1, 1), *all = calloc(shared_end + 1, 1);
  for (int rank = 0; rank < size; rank++) fill(outgoing + out_at[rank], out[rank], me, rank);
  MPI_Scatterv(outgoing, out, out_at, MPI_BYTE, incoming, in[root], MPI_BYTE, root, comm);
  expect_piece(incoming, in[root], root, me, "MPI_Scatterv");
  MPI_Alltoallv(outgoing, out, out_at, MPI_BYTE, incoming, in, in_at, MPI_BYTE, comm);
  for (int rank = 0; rank < size; rank++) expect_piece(incoming + in_at[rank], in[rank], rank, me, "MPI_Alltoallv");
  MPI_Gatherv(outgoing + out_at[root], out[root], MPI_BYTE, all, shared, shared_at, MPI_BYTE, root, comm);
  for (int rank = 0; rank < size && me == root; rank++) {
    expect_piece(all + shared_at[rank], shared[rank], rank, root, "MPI_Gatherv");
  }
  memset(all, 0, shared_end);
  MPI_Allgatherv(outgoing + out_at[root], out[root], MPI_BYTE, all, shared, shared_at, MPI_BYTE, comm);
  for (int rank = 0; rank < size; rank++) expect_piece(all + shared_at[rank], shared[rank], rank, root, "MPI_Allgatherv");
  free(outgoing);
  free(incoming);
  free(all);
}

static void irregular(cube_group *group) {
  int root = draw(size), bytes = draw_bytes(5000), listed[size], members = draw(size + 1), is_member = me == root;
  for (int i = 0; i < members; i++) is_member |= (listed[i] = draw(size)) == me;
  char *data = fill(malloc(bytes + longest_piece), bytes, me, 0);
  if (is_member || me % 2) cube_multicast(group, data, bytes, root, listed, members);
  expect_piece(data, bytes, is_member ? root : me, 0, "multicast");

  cube_piece pieces[size], *received;
  int count = 0, expected = 0;
  for (int rank = size; rank--;) {
    bytes = bytes_between(me, rank);
    if (bytes) pieces[count++] = (cube_piece){rank, bytes, fill(malloc(bytes), bytes, me, rank)};
  }
  cube_multiscatter(group, pieces, count, data, bytes_between(root, me), root);
  expect_piece(data, bytes_between(root, me), root, me, "multi-scatter");
  int arrived = cube_many_to_many(group, pieces, count, &received);
  for (int rank = 0; rank < size; rank++) {
    bytes = bytes_between(rank, me);
    if (!bytes || expected++ >= arrived) continue;
    expect(received[expected - 1].rank == rank && received[expected - 1].bytes == bytes, "many-to-many label");
    expect_piece(received[expected - 1].data, bytes, rank, me, "many-to-many");
  }
  expect(arrived == expected, "many-to-many count");
  while (count--) free(pieces[count].data);
  free(received);
  free(data);
}

static int total_of(int mine, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, &mine, 1, MPI_INT, MPI_SUM, comm);
  return mine;
}

static void balancing(MPI_Comm comm) {
  /* Task n makes tasks 2n and 2n + 1, so each of 1..last is met once. */
  int last = 1 + draw(150), task = 1, sum = 0, stretch[2];
  cube_pool *pool = cube_pool_open(comm, sizeof task);
  if (me == draw(size)) cube_pool_add(pool, &task);
  while (cube_pool_take(pool, &task)) {
    sum += task * task;
    for (int child = 2 * task; child <= 2 * task + 1 && child <= last; child++) cube_pool_add(pool, &child);
  }
  expect(total_of(sum, comm) == last * (last + 1) * (2 * last + 1) / 6, "pool");
  for (pool = cube_loop_open(comm, 1, last), sum = 0; cube_pool_take(pool, stretch);) {
    for (int i = stretch[0]; i <= stretch[1]; i++) sum += i * i;
  }
  expect(total_of(sum, comm) == last * (last + 1) * (2 * last + 1) / 6, "loop");

  int count = mix(me, 5) % 3 ? 0 : mix(me, 6) % 40, first = 0, total = total_of(count, comm);
  MPI_Exscan(&count, &first, 1, MPI_INT, MPI_SUM, comm);
  int *items = malloc(count * sizeof *items + 1);
  for (int i = 0; i < count; i++) items[i] = first + i;
  count = cube_rebalance(comm, (void **)&items, count, sizeof *items, NULL);
  MPI_Exscan(&count, &first, 1, MPI_INT, MPI_SUM, comm);
  expect(count == total / size || count == (total + size - 1) / size, "rebalanced count");
  expect(total_of(count, comm) == total, "rebalanced total");
  for (int i = 0; i < count; i++) expect(items[i] == first + i, "rebalanced order");
  free(items);
}

static void files(MPI_Comm comm, int colour) {
  char path[400];
  sprintf(path, "%s/array%d", scratch, colour);
  int across = 1 + draw(size), down = 1 + draw(size / across), offset = 4 * draw(2);
  cube_array array = {sizeof(int), 2, {{draw(14), down, draw(3), draw(2), 16}, {1 + draw(14), across, draw(3), draw(2), 16}}};
  int local[16][16] = {{0}}, read[16][16] = {{0}}, place[2][14], elements = array.axes[0].extent * array.axes[1].extent;
  for (int axis = 0; axis < 2; axis++) {
    cube_axis a = array.axes[axis];
    int block = a.block ? a.block : (a.extent + a.nodes - 1) / a.nodes, position = axis ? me % across : me / across;
    for (int i = 0, next = a.margin; i < a.extent; i++) place[axis][i] = i / block % a.nodes == position ? next++ : -1;
  }
  for (int i = 0, width = array.axes[1].extent; i < elements; i++) {
    if (place[0][i / width] >= 0 && place[1][i % width] >= 0) local[place[0][i / width]][place[1][i % width]] = mix(i, 0);
  }
  expect(cube_write_array(comm, path, offset, &array, local) == 0, "write status");
  if (me == 0) {
    FILE *file = fopen(path, "rb");
    fseek(file, offset, SEEK_SET);
    for (int i = 0, value; i < elements; i++) expect(fread(&value, 4, 1, file) == 1 && value == mix(i, 0), "file");
    fclose(file);
  }
  expect(cube_read_array(comm, path, offset, &array, read) == 0 && !memcmp(local, read, sizeof read), "array read");
  expect(cube_read_array(comm, path, 1 << 20, &array, read) == (elements ? -1 : 0), "read past the end");
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Datatype type;
  MPI_Op op;
  MPI_Type_contiguous(2, MPI_UNSIGNED, &type);
  MPI_Type_commit(&type);
  MPI_Op_create(compose_for_mpi, 0, &op);
  scratch = argv[3];
  for (int round = 0; round < atoi(argv[2]); round++) {
    salt = atoi(argv[1]) * 1000 + round;
    seed = 0;
    int node = cube_rank(cube_all()), is_split = round >= 3;
    int colour = is_split ? mix(node, 2) % (round % 3 + 2) : 0, key = is_split ? mix(node, 3) % 4 : 0;
    cube_group *group = cube_split(cube_all(), colour, key);
    MPI_Comm comm;
    MPI_Comm_split(MPI_COMM_WORLD, colour, key, &comm);
    MPI_Comm_rank(comm, &me);
    MPI_Comm_size(comm, &size);
    expect(me == cube_rank(group) && size == cube_size(group), "split");
    sparseness = round % 2 ? 1 + draw(3) : 1 + size / 3;
    longest_piece = round % 2 ? 1500 : 700 * size;
    regular(group, comm);
    regular(NULL, comm);
    reductions(group, comm, type, op);
    reductions(NULL, comm, type, op);
    varying(comm);
    irregular(group);
    balancing(comm);
    files(comm, colour);
    MPI_Comm_free(&comm);
    cube_free(group);
  }
  MPI_Finalize();
  return failures != 0;
}
