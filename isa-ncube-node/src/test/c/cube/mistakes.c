/* One mistake, named by the argument. A report's expected lines are found by the comments. */
#include <mpi.h>
#include <ncube.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IS(name) (strcmp(argv[1], name) == 0)
#define WORLD MPI_COMM_WORLD

static char data[100000];

int main(int argc, char **argv) {
  int me, size;
  if (IS("early")) MPI_Comm_rank(WORLD, &me); /* early */
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &me);
  MPI_Comm_size(WORLD, &size);
  int next = (me + 1) % size;
  if (IS("circle")) MPI_Recv(data, 1, MPI_INT, next, 5, WORLD, MPI_STATUS_IGNORE); /* circle */
  if (IS("unsafe")) MPI_Send(data, sizeof data, MPI_CHAR, me ^ 1, 0, WORLD); /* unsafe */
  if (IS("tag") && me == 1) MPI_Send(data, 1, MPI_INT, 0, 4, WORLD); /* tag4 */
  if (IS("tag") && me == 0) MPI_Probe(1, 3, WORLD, MPI_STATUS_IGNORE); /* tag3 */
  if (IS("quit") && me == 2) exit(7);
  if (IS("quit")) MPI_Barrier(WORLD); /* quit */
  if (IS("kinds") && me == 0) MPI_Barrier(WORLD); /* barrier */
  if (IS("kinds") && me != 0) MPI_Bcast(data, 1, MPI_INT, 0, WORLD); /* bcast */
  if (IS("roots")) MPI_Bcast(data, 1, MPI_INT, me == 3, WORLD); /* roots */
  if (IS("counts")) MPI_Allreduce(MPI_IN_PLACE, data, 1 + (me == 3), MPI_INT, MPI_SUM, WORLD); /* counts */
  if (IS("operations")) MPI_Allreduce(MPI_IN_PLACE, data, 1, MPI_INT, me ? MPI_SUM : MPI_MAX, WORLD);
  if (IS("truncated") && me == 0) MPI_Send(data, 3, MPI_INT, 1, 0, WORLD); /* long */
  if (IS("truncated") && me == 1) MPI_Recv(data, 2, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE); /* short */
  if (IS("unreceived") && me == 3) nwrite(data, 10, 0, 9, NULL); /* unreceived */
  while (IS("flood") && me == 1) nwrite(data, sizeof data, 0, 1, NULL); /* flood */
  if (IS("fault") && me == 2) *(volatile int *)(long)(argc - 2) = 1; /* fault */
  if (IS("buffer") && me == 2) MPI_Send(NULL, 1, MPI_INT, 0, 0, WORLD); /* buffer */
  if (IS("rank") && me == 0) MPI_Send(data, 1, MPI_INT, size, 0, WORLD); /* rank */
  if (IS("handle") && me == 0) MPI_Send(data, 1, WORLD, 1, 0, MPI_INT); /* handle */
  if (IS("abort") && me == 1) MPI_Abort(WORLD, 42); /* abort */
  if (IS("spin") && me == 0) puts("spinning");
  while (IS("spin") && me == 0) ++*(volatile char *)data; /* spin */
  if (IS("spin")) MPI_Barrier(WORLD); /* spun */
  return MPI_Finalize();
}
