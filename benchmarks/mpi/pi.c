/* Pi by the midpoint rule: a broadcast and an all-reduce. The argument is the number of intervals. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int rank, size, intervals = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank == 0) intervals = argc > 1 ? atoi(argv[1]) : 100000;
  MPI_Bcast(&intervals, 1, MPI_INT, 0, MPI_COMM_WORLD);
  double sum = 0, pi;
  for (int i = rank; i < intervals; i += size) {
    double x = (i + 0.5) / intervals;
    sum += 4 / (1 + x * x);
  }
  MPI_Allreduce(&sum, &pi, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  if (rank == size - 1) printf("%d ranks make pi %.11f\n", size, pi / intervals);
  return MPI_Finalize();
}
