/* A matrix transposed by one all-to-all of derived types, and then passed on in messages too long to be buffered. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 5, LONG = 100000 };

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int n = ROWS * size, *mine = malloc(ROWS * n * sizeof(int)), *turned = calloc(2 * LONG, sizeof(int));
  for (int i = 0; i < ROWS * n; i++) mine[i] = 1000 * (rank * ROWS + i / n) + i % n;
  MPI_Datatype strided, column, square, block;
  MPI_Type_vector(ROWS, 1, n, MPI_INT, &strided);
  MPI_Type_create_resized(strided, 0, sizeof(int), &column);
  MPI_Type_vector(ROWS, ROWS, n, MPI_INT, &square);
  MPI_Type_create_resized(square, 0, ROWS * sizeof(int), &block);
  MPI_Type_commit(&column);
  MPI_Type_commit(&block);
  MPI_Alltoall(mine, ROWS, column, turned, 1, block, MPI_COMM_WORLD);
  turned[LONG - 1] = rank;
  MPI_Sendrecv(turned, LONG, MPI_INT, (rank + 1) % size, 0, turned + LONG, LONG, MPI_INT, MPI_ANY_SOURCE, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  for (int i = 0; i < ROWS * n && rank == 0; i++) printf((i + 1) % n ? "%d " : "%d\n", turned[LONG + i]);
  if (rank == 0) printf("from rank %d\n", turned[2 * LONG - 1]);
  MPI_Type_free(&strided);
  MPI_Type_free(&column);
  MPI_Type_free(&square);
  MPI_Type_free(&block);
  return MPI_Finalize();
}
