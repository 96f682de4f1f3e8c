/* Heat on a plate, divided over a Cartesian grid. Rows and columns of the halo travel without blocking.
 * Arguments: the side of each rank's block, and the number of steps. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int side = argc > 1 ? atoi(argv[1]) : 12, steps = argc > 2 ? atoi(argv[2]) : 20;
  int size, rank, extents[2] = {0, 0}, position[2], north, south, west, east;
  MPI_Comm grid;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Dims_create(size, 2, extents);
  MPI_Cart_create(MPI_COMM_WORLD, 2, extents, (int[]){0, 1}, 0, &grid);
  MPI_Comm_rank(grid, &rank);
  MPI_Cart_coords(grid, rank, 2, position);
  MPI_Cart_shift(grid, 0, 1, &north, &south);
  MPI_Cart_shift(grid, 1, 1, &west, &east);
  MPI_Datatype column;
  MPI_Type_vector(side, 1, side + 2, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);

  double(*old)[side + 2] = calloc(side + 2, sizeof *old), (*next)[side + 2] = calloc(side + 2, sizeof *next);
  for (int i = 1; i <= side; i++) {
    for (int j = 1; j <= side; j++) old[i][j] = ((position[0] * side + i) * 7 + (position[1] * side + j) * 13) % 31;
  }
  for (int step = 0; step < steps; step++) {
    MPI_Request requests[8];
    MPI_Status statuses[8];
    MPI_Irecv(&old[0][1], side, MPI_DOUBLE, north, 0, grid, &requests[0]);
    MPI_Irecv(&old[side + 1][1], side, MPI_DOUBLE, south, 1, grid, &requests[1]);
    MPI_Irecv(&old[1][0], 1, column, west, 2, grid, &requests[2]);
    MPI_Irecv(&old[1][side + 1], 1, column, east, 3, grid, &requests[3]);
    MPI_Isend(&old[side][1], side, MPI_DOUBLE, south, 0, grid, &requests[4]);
    MPI_Isend(&old[1][1], side, MPI_DOUBLE, north, 1, grid, &requests[5]);
    MPI_Isend(&old[1][side], 1, column, east, 2, grid, &requests[6]);
    MPI_Isend(&old[1][1], 1, column, west, 3, grid, &requests[7]);
    MPI_Waitall(8, requests, statuses);
    for (int i = 1; i <= side; i++) {
      for (int j = 1; j <= side; j++) next[i][j] = (old[i - 1][j] + old[i + 1][j] + old[i][j - 1] + old[i][j + 1]) / 4;
    }
    void *swap = old;
    old = next;
    next = swap;
  }

  double heat = 0, total;
  struct {
    double value;
    int rank;
  } hottest = {0, rank};
  for (int i = 1; i <= side; i++) {
    for (int j = 1; j <= side; j++) {
      heat += old[i][j];
      if (old[i][j] > hottest.value) hottest.value = old[i][j];
    }
  }
  MPI_Reduce(&heat, &total, 1, MPI_DOUBLE, MPI_SUM, 0, grid);
  MPI_Allreduce(MPI_IN_PLACE, &hottest, 1, MPI_DOUBLE_INT, MPI_MAXLOC, grid);
  if (rank == 0) {
    printf("%d x %d ranks: heat %.6f, hottest %.17g at rank %d\n", extents[0], extents[1], total, hottest.value,
           hottest.rank);
  }
  MPI_Type_free(&column);
  MPI_Comm_free(&grid);
  return MPI_Finalize();
}
