/* Load balancing, on plain MPI. */
#include <cube_balance.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STRETCHES_PER_RANK 32
#define MAX_NEIGHBOURS 31

static void *resize(void *memory, size_t bytes) {
  memory = realloc(memory, bytes ? bytes : 1);
  if (!memory) {
    fprintf(stderr, "load balancing: no memory for %lu bytes\n", (unsigned long)bytes);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  return memory;
}

int cube_rebalance(MPI_Comm comm, void **items, int count, int item_bytes, const double *weights) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  double mine = 0, before = 0, total;
  for (int i = 0; i < count; i++) mine += weights ? weights[i] : 1;
  MPI_Exscan(&mine, &before, 1, MPI_DOUBLE, MPI_SUM, comm);
  MPI_Allreduce(&mine, &total, 1, MPI_DOUBLE, MPI_SUM, comm);
  if (!(total > 0)) return count;
  if (rank == 0) before = 0;

  int *out = memset(resize(NULL, 4 * size * sizeof *out), 0, 4 * size * sizeof *out);
  int *in = out + size, *out_at = in + size, *in_at = out_at + size;
  /* An item goes to the rank whose share of the total weight holds the item's middle. */
  for (int i = 0, target = 0; i < count; i++) {
    double weight = weights ? weights[i] : 1, share = (before + weight / 2) / total * size;
    if (share > target) target = share < size ? (int)share : size - 1;
    out[target] += item_bytes;
    before += weight;
  }
  MPI_Alltoall(out, 1, MPI_INT, in, 1, MPI_INT, comm);
  for (int i = 1; i < size; i++) {
    out_at[i] = out_at[i - 1] + out[i - 1];
    in_at[i] = in_at[i - 1] + in[i - 1];
  }
  int bytes = in_at[size - 1] + in[size - 1];
  void *arrived = resize(NULL, bytes);
  MPI_Alltoallv(*items, out, out_at, MPI_BYTE, arrived, in, in_at, MPI_BYTE, comm);
  free(out);
  free(*items);
  *items = arrived;
  return bytes / item_bytes;
}

/* A rank that runs out tells its neighbours in the cube once, and waits. Each gives it half of what it has, as soon as
 * it has any to spare. The end is found as by Dijkstra and Scholten: every gift is acknowledged, the one that woke a
 * rank only when that rank is idle and owed nothing. So when rank 0 is idle and owed nothing, all are. */
enum { HUNGRY, TASKS, ACKNOWLEDGED, FINISHED };

#define NOBODY (-1)

typedef struct {
  int rank;
  int is_hungry;
  int knows_my_hunger;
  void *gift;
  MPI_Request giving;
} neighbour;

struct cube_pool {
  MPI_Comm comm;
  int rank;
  int task_bytes;
  char *tasks;
  int count;
  int room;
  int started;
  int woken_by;
  int owed;
  int farewells;
  int neighbours;
  neighbour neighbour[MAX_NEIGHBOURS];
};

cube_pool *cube_pool_open(MPI_Comm comm, int task_bytes) {
  cube_pool *pool = memset(resize(NULL, sizeof *pool), 0, sizeof *pool);
  int size;
  MPI_Comm_dup(comm, &pool->comm);
  MPI_Comm_rank(comm, &pool->rank);
  MPI_Comm_size(comm, &size);
  pool->task_bytes = task_bytes;
  /* At first all are awake, each as if woken by the rank that lacks its lowest bit. */
  int lowest = pool->rank & -pool->rank;
  pool->woken_by = pool->rank ? pool->rank - lowest : NOBODY;
  for (int bit = 1; bit < size; bit *= 2) {
    if ((pool->rank ^ bit) >= size) continue;
    pool->neighbour[pool->neighbours++] = (neighbour){.rank = pool->rank ^ bit, .giving = MPI_REQUEST_NULL};
    pool->owed += !lowest || bit < lowest;
  }
  return pool;
}

static char *make_room(cube_pool *pool, int count) {
  if (pool->count + count > pool->room) {
    pool->room = 2 * (pool->count + count);
    pool->tasks = resize(pool->tasks, (size_t)pool->room * pool->task_bytes);
  }
  pool->count += count;
  return pool->tasks + (size_t)(pool->count - count) * pool->task_bytes;
}

void cube_pool_add(cube_pool *pool, const void *task) { memcpy(make_room(pool, 1), task, pool->task_bytes); }

static void tell(cube_pool *pool, int rank, int what) { MPI_Send(NULL, 0, MPI_BYTE, rank, what, pool->comm); }

static void hear(cube_pool *pool, MPI_Status *status) {
  int bytes, source = status->MPI_SOURCE, what = status->MPI_TAG;
  MPI_Get_count(status, MPI_BYTE, &bytes);
  MPI_Recv(make_room(pool, bytes / pool->task_bytes), bytes, MPI_BYTE, source, what, pool->comm, MPI_STATUS_IGNORE);
  neighbour *sender = pool->neighbour;
  while (sender->rank != source) sender++;
  if (what == HUNGRY) sender->is_hungry = 1;
  if (what == ACKNOWLEDGED) pool->owed--;
  if (what == FINISHED) pool->farewells++;
  if (what != TASKS) return;
  sender->knows_my_hunger = 0;
  if (pool->rank && pool->woken_by == NOBODY) {
    pool->woken_by = source;
  } else {
    tell(pool, source, ACKNOWLEDGED);
  }
}

static void hear_next(cube_pool *pool) {
  MPI_Status status;
  MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, pool->comm, &status);
  hear(pool, &status);
}

/* Gives every other task, oldest first: neighbouring tasks tend to cost alike, and old ones to be large. */
static void give_half(cube_pool *pool, neighbour *taker) {
  size_t bytes = pool->task_bytes;
  int given = (pool->count + 1) / 2;
  MPI_Wait(&taker->giving, MPI_STATUS_IGNORE);
  char *gift = taker->gift = resize(taker->gift, given * bytes);
  for (int i = 0; i < pool->count; i++) memcpy((i % 2 ? pool->tasks : gift) + i / 2 * bytes, pool->tasks + i * bytes, bytes);
  pool->count -= given;
  MPI_Isend(gift, given * bytes, MPI_BYTE, taker->rank, TASKS, pool->comm, &taker->giving);
  taker->is_hungry = 0;
  pool->owed++;
}

/* A farewell is a rank's last message, so after one from each neighbour nothing is under way. */
static void finish(cube_pool *pool) {
  for (int i = 0; i < pool->neighbours; i++) tell(pool, pool->neighbour[i].rank, FINISHED);
  while (pool->farewells < pool->neighbours) hear_next(pool);
  for (int i = 0; i < pool->neighbours; i++) {
    MPI_Wait(&pool->neighbour[i].giving, MPI_STATUS_IGNORE);
    free(pool->neighbour[i].gift);
  }
  MPI_Comm_free(&pool->comm);
  free(pool->tasks);
  free(pool);
}

/* Without this, ranks that start with nothing would go unheard for the length of the first task. */
static void greet(cube_pool *pool) {
  for (neighbour *other = pool->neighbour; other < pool->neighbour + pool->neighbours; other++) {
    other->knows_my_hunger = !pool->count;
    MPI_Sendrecv(&other->knows_my_hunger, 1, MPI_INT, other->rank, HUNGRY, &other->is_hungry, 1, MPI_INT, other->rank,
                 HUNGRY, pool->comm, MPI_STATUS_IGNORE);
  }
  pool->started = 1;
}

int cube_pool_take(cube_pool *pool, void *task) {
  if (!pool->started) greet(pool);
  for (;;) {
    MPI_Status status;
    int waiting;
    while (MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, pool->comm, &waiting, &status), waiting) hear(pool, &status);
    if (pool->count) break;
    if (pool->farewells || (pool->rank == 0 && !pool->owed)) {
      finish(pool);
      return 0;
    }
    for (neighbour *other = pool->neighbour; other < pool->neighbour + pool->neighbours; other++) {
      if (!other->knows_my_hunger) tell(pool, other->rank, HUNGRY);
      other->knows_my_hunger = 1;
    }
    if (!pool->owed && pool->woken_by != NOBODY) {
      tell(pool, pool->woken_by, ACKNOWLEDGED);
      pool->woken_by = NOBODY;
    }
    hear_next(pool);
  }
  memcpy(task, pool->tasks + (size_t)--pool->count * pool->task_bytes, pool->task_bytes);
  for (int i = pool->neighbours; i-- && pool->count;) {
    if (pool->neighbour[i].is_hungry) give_half(pool, &pool->neighbour[i]);
  }
  return 1;
}

cube_pool *cube_loop_open(MPI_Comm comm, int first, int last) {
  cube_pool *pool = cube_pool_open(comm, 2 * sizeof(int));
  int size;
  MPI_Comm_size(comm, &size);
  long long iterations = last < first ? 0 : (long long)last - first + 1, stretches = (long long)size * STRETCHES_PER_RANK;
  for (int i = STRETCHES_PER_RANK; i--;) {
    long long stretch = (long long)pool->rank * STRETCHES_PER_RANK + i;
    long long start = iterations * stretch / stretches, end = iterations * (stretch + 1) / stretches;
    if (start < end) cube_pool_add(pool, (int[]){first + start, first + end - 1});
  }
  return pool;
}

static cube_pool *fortran_loop;

void cube_loop_open_(MPI_Fint *comm, int *first, int *last) {
  fortran_loop = cube_loop_open(MPI_Comm_f2c(*comm), *first, *last);
}

void cube_loop_next_(int *first, int *last, int *more) {
  int stretch[2];
  *more = fortran_loop && cube_pool_take(fortran_loop, stretch);
  if (*more) {
    *first = stretch[0];
    *last = stretch[1];
  } else {
    fortran_loop = NULL;
  }
}
