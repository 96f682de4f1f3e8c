/* Times each collective, and the same transfer by plain sends and receives, in modelled milliseconds. The plain
 * version knows the pattern beforehand, posts its receives first, and sends to its partners in rotation. */
#include <cube.h>
#include <cube_balance.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static cube_group *all;
static int me, size, half_bits, bytes;
static char *out, *in;

/* How many bytes one rank has for another. */
typedef int pattern(int from, int to);

static int from_root(int from, int to) { return from == 0 ? bytes : 0; }
static int to_root(int from, int to) { return to == 0 ? bytes : 0; }
static int everyone(int from, int to) { return bytes; }
static int upwards(int from, int to) { return from < to ? bytes : 0; }
static int onwards(int from, int to) { return to == (from + 1) % size ? bytes : 0; }

static unsigned hash(unsigned n) { return ((n * 2654435761u >> 15) ^ n) * 2246822519u >> 16; }

static int to_some(int from, int to) { return from == 0 && to && hash(to) % 2 ? bytes : 0; }
static int unevenly(int from, int to) { return to_some(from, to) * (1 + hash(to + 99) % 7) / 4; }
static int at_random(int from, int to) { return from != to && hash(from * size + to) % 2 ? bytes : 0; }

static int transposed(int from, int to) {
  return from != to && to == (from >> half_bits | from * (size >> half_bits) % size) ? bytes : 0;
}

/* A pattern from this rank's side, worked out before the clock starts. */
static cube_piece *sends, *receives;
static int send_count, receive_count, *listed, listed_count, from_rank_0;

static void plan(pattern *between) {
  send_count = receive_count = listed_count = 0;
  for (int step = 1, out_at = 0, in_at = 0; step < size; step++) {
    int to = (me + step) % size, from = (me + size - step) % size;
    if (between(me, to)) sends[send_count++] = (cube_piece){to, between(me, to), out + out_at};
    if (between(from, me)) receives[receive_count++] = (cube_piece){from, between(from, me), in + in_at};
    if (between(0, step)) listed[listed_count++] = step;
    out_at += between(me, to);
    in_at += between(from, me);
  }
  from_rank_0 = me ? between(0, me) : 0;
}

static void plain(void) {
  MPI_Request requests[receive_count + 1];
  for (int i = 0; i < receive_count; i++) {
    MPI_Irecv(receives[i].data, receives[i].bytes, MPI_BYTE, receives[i].rank, 0, MPI_COMM_WORLD, &requests[i]);
  }
  for (int i = 0; i < send_count; i++) MPI_Send(sends[i].data, sends[i].bytes, MPI_BYTE, sends[i].rank, 0, MPI_COMM_WORLD);
  MPI_Waitall(receive_count, requests, MPI_STATUSES_IGNORE);
}

static void plain_sum(void) {
  plain();
  for (int i = 0; i < receive_count; i++) cube_sum_double(receives[i].data, out, bytes / sizeof(double));
}

/* To rank 0 and back, which beats all sending to all. */
static void plain_there_and_back(void) {
  plain_sum();
  if (me) MPI_Recv(in, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  for (int rank = 1; rank < size && !me; rank++) MPI_Send(out, bytes, MPI_BYTE, rank, 0, MPI_COMM_WORLD);
}

static void barrier(void) { cube_barrier(all); }
static void broadcast(void) { cube_broadcast(all, out, bytes, 0); }
static void scatter(void) { cube_scatter(all, out, in, bytes, 0); }
static void gather(void) { cube_gather(all, out, in, bytes, 0); }
static void reduce(void) { cube_reduce(all, out, in, bytes / sizeof(double), sizeof(double), cube_sum_double, 0); }
static void allreduce(void) { cube_allreduce(all, out, in, bytes / sizeof(double), sizeof(double), cube_sum_double); }
static void scan(void) { cube_scan(all, out, in, bytes / sizeof(double), sizeof(double), cube_sum_double); }
static void allgather(void) { cube_allgather(all, out, in, bytes); }
static void alltoall(void) { cube_alltoall(all, out, in, bytes); }
static void shift(void) { cube_shift(all, out, in, bytes, 1); }
static void multicast(void) { cube_multicast(all, out, bytes, 0, listed, listed_count); }
static void multiscatter(void) { cube_multiscatter(all, sends, send_count, in, from_rank_0, 0); }

static void many_to_many(void) {
  cube_piece *received;
  cube_many_to_many(all, sends, send_count, &received);
  free(received);
}

static double latest(double mine) {
  cube_allreduce(all, &mine, &mine, 1, sizeof mine, cube_max_double);
  return mine;
}

/* The nodes' clocks agree, so all can start at one instant. */
static double milliseconds(void (*operation)(void)) {
  double start = latest(MPI_Wtime()) + 0.05;
  usleep((start - MPI_Wtime()) * 1e6 - 200);
  while (MPI_Wtime() < start) {
  }
  operation();
  return (latest(MPI_Wtime()) - start) * 1000;
}

static void row(const char *name, int piece, double before, double after) {
  char shown[16] = "";
  if (piece) sprintf(shown, "%d", piece);
  if (me == 0) printf("%-32s%8s%12.2f%12.2f%8.2f\n", name, shown, before, after, before / after);
}

static void compare(const char *name, int piece, pattern *between, void (*by_sends)(void), void (*collective)(void)) {
  bytes = piece;
  plan(between);
  double before = milliseconds(by_sends);
  row(name, collective == barrier ? 0 : piece, before, milliseconds(collective));
}

/* The uneven job: rows of the Mandelbrot set. */
static int rows, iterations;

static void compute_row(int y) {
  for (int x = 0; x < 64; x++) {
    double cr = x * 3.0 / 64 - 2, ci = y * 3.0 / rows - 1.5, zr = 0, zi = 0;
    for (int n = 0; n < 400 && zr * zr + zi * zi < 4; n++, iterations++) {
      double next = zr * zr - zi * zi + cr;
      zi = 2 * zr * zi + ci;
      zr = next;
    }
  }
}

static double weights[8];

static void in_blocks(void) {
  for (int i = 0; i < 8; i++) {
    int before = iterations;
    compute_row(me * 8 + i);
    weights[i] = iterations - before + 64;
  }
}

static void from_pool(void) {
  int stretch[2];
  for (cube_pool *pool = cube_loop_open(MPI_COMM_WORLD, 0, rows - 1); cube_pool_take(pool, stretch);) {
    for (int y = stretch[0]; y <= stretch[1]; y++) compute_row(y);
  }
}

static void by_weight(void) {
  int *mine = malloc(8 * sizeof *mine);
  for (int i = 0; i < 8; i++) mine[i] = me * 8 + i;
  for (int i = cube_rebalance(MPI_COMM_WORLD, (void **)&mine, 8, sizeof *mine, weights); i--;) compute_row(mine[i]);
  free(mine);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  all = cube_all();
  me = cube_rank(all);
  size = cube_size(all);
  while (4 << 2 * half_bits <= size) half_bits++;
  out = calloc(size + 16, 8192);
  in = calloc(size + 16, 8192);
  sends = malloc(size * sizeof *sends);
  receives = malloc(size * sizeof *receives);
  listed = malloc(size * sizeof *listed);
  if (me == 0) printf("%-32s%8s%12s%12s%8s\n", "", "bytes", "plain ms", "library ms", "gain");
  compare("barrier", 1, to_root, plain_there_and_back, barrier);
  for (int piece = 8; piece <= 4096; piece *= 512) {
    compare("broadcast", piece, from_root, plain, broadcast);
    compare("scatter", piece, from_root, plain, scatter);
    compare("gather", piece, to_root, plain, gather);
    compare("reduce", piece, to_root, plain_sum, reduce);
    compare("all-reduce", piece, to_root, plain_there_and_back, allreduce);
    compare("scan", piece, upwards, plain_sum, scan);
    compare("all-gather", piece, everyone, plain, allgather);
    compare("all-to-all", piece, everyone, plain, alltoall);
    compare("shift", piece, onwards, plain, shift);
    compare("multicast to half", piece, to_some, plain, multicast);
    compare("multi-scatter to half", piece, unevenly, plain, multiscatter);
    compare("many-to-many, half of all pairs", piece, at_random, plain, many_to_many);
  }
  compare("many-to-many, transposition", 65536, transposed, plain, many_to_many);
  rows = 8 * size;
  double blocks = milliseconds(in_blocks);
  row("uneven job, work pool", 0, blocks, milliseconds(from_pool));
  row("uneven job, known weights", 0, blocks, milliseconds(by_weight));
  return MPI_Finalize();
}
