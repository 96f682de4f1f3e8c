/* One operation, named by the first argument, on as many bytes as the second says. */
#include <cube.h>
#include <mpi.h>
#include <ncube.h>
#include <stdlib.h>
#include <string.h>

static void ignore(const void *left, void *right, int count) {}

#define IS(name) (strcmp(argv[1], name) == 0)

int main(int argc, char **argv) {
  cube_group *all = cube_all();
  int me = cube_rank(all), last = cube_size(all) - 1, bytes = atoi(argv[2]), any = NCUBE_ANY;
  char *one = malloc(bytes * (last + 1) + 1), *other = malloc(bytes * (last + 1) + 1);
  MPI_Init(&argc, &argv);
  if (IS("nwrite") && me == 0) nwrite(one, bytes, last, 1, NULL);
  if (IS("nwrite") && me == last) nread(one, bytes, &any, NULL, NULL);
  if (IS("send") && me == 0) MPI_Send(one, bytes, MPI_BYTE, last, 0, MPI_COMM_WORLD);
  if (IS("send") && me == last) MPI_Recv(one, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (IS("barrier")) cube_barrier(all);
  if (IS("broadcast")) cube_broadcast(all, one, bytes, 3);
  if (IS("scatter")) cube_scatter(all, one, other, bytes, 3);
  if (IS("gather")) cube_gather(all, one, other, bytes, 3);
  if (IS("reduce")) cube_reduce(all, one, other, bytes, 1, ignore, 3);
  if (IS("allreduce")) cube_allreduce(all, one, other, bytes, 1, ignore);
  if (IS("scan")) cube_scan(all, one, other, bytes, 1, ignore);
  if (IS("allgather")) cube_allgather(all, one, other, bytes);
  if (IS("alltoall")) cube_alltoall(all, one, other, bytes);
  if (IS("shift")) cube_shift(all, one, other, bytes, (last + 1) / 2);
  return MPI_Finalize();
}
