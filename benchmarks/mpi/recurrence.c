/* A linear recurrence by scans of matrices, whose product does not commute. */
#include <mpi.h>
#include <stdio.h>

typedef struct {
  unsigned a, b, c, d;
} matrix;

static matrix product(matrix l, matrix r) {
  return (matrix){l.a * r.a + l.b * r.c, l.a * r.b + l.b * r.d, l.c * r.a + l.d * r.c, l.c * r.b + l.d * r.d};
}

static void multiply(void *left, void *right, int *count, MPI_Datatype *type) {
  for (int i = 0; i < *count; i++) ((matrix *)right)[i] = product(((matrix *)left)[i], ((matrix *)right)[i]);
}

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Datatype type;
  MPI_Op op;
  MPI_Type_contiguous(4, MPI_UNSIGNED, &type);
  MPI_Type_commit(&type);
  MPI_Op_create(multiply, 0, &op);
  matrix mine = {1, 0, 0, 1}, results[4], pieces[size], all[size][4];
  for (int i = 0; i < 10; i++) mine = product(mine, (matrix){rank + i, 1, 1, 0});
  for (int i = 0; i < size; i++) pieces[i] = product(mine, (matrix){i, 2, 3, 5});
  MPI_Scan(&mine, &results[0], 1, type, op, MPI_COMM_WORLD);
  MPI_Exscan(&mine, &results[1], 1, type, op, MPI_COMM_WORLD);
  if (rank == 0) results[1] = mine;
  MPI_Allreduce(&mine, &results[2], 1, type, op, MPI_COMM_WORLD);
  MPI_Reduce_scatter_block(pieces, &results[3], 1, type, op, MPI_COMM_WORLD);
  MPI_Gather(results, 4, type, all, 4, type, 0, MPI_COMM_WORLD);
  for (int i = 0; i < size && rank == 0; i++) printf("%u %u %u %u\n", all[i][0].a, all[i][1].b, all[i][2].c, all[i][3].d);
  MPI_Op_free(&op);
  MPI_Type_free(&type);
  return MPI_Finalize();
}
