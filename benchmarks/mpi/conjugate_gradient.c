/* Conjugate gradients on a banded matrix whose rows are dealt out unevenly. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>

enum { N = 203 };

static double dot(const double *a, const double *b, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++) sum += a[i] * b[i];
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return sum;
}

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int counts[size], starts[size];
  for (int i = 0; i < size; i++) {
    starts[i] = N * i * i / (size * size);
    counts[i] = N * (i + 1) * (i + 1) / (size * size) - starts[i];
  }
  int rows = counts[rank];
  static double whole[N], x[N], r[N], p[N], q[N];
  for (int i = 0; i < N && rank == 0; i++) whole[i] = sin(i);
  MPI_Scatterv(whole, counts, starts, MPI_DOUBLE, r, rows, MPI_DOUBLE, 0, MPI_COMM_WORLD);
  double norm = dot(r, r, rows), beta = 0;
  for (int step = 1; step <= 12; step++) {
    for (int i = 0; i < rows; i++) p[i] = r[i] + beta * p[i];
    MPI_Allgatherv(p, rows, MPI_DOUBLE, whole, counts, starts, MPI_DOUBLE, MPI_COMM_WORLD);
    for (int i = 0, row = starts[rank]; i < rows; i++, row++) {
      q[i] = (3 + row % 3) * whole[row] - (row >= 7 ? whole[row - 7] : 0) - (row + 7 < N ? whole[row + 7] : 0);
    }
    double alpha = norm / dot(p, q, rows), before = norm;
    for (int i = 0; i < rows; i++) {
      x[i] += alpha * p[i];
      r[i] -= alpha * q[i];
    }
    norm = dot(r, r, rows);
    beta = norm / before;
    if (rank == 0) printf("step %2d: residual %.6e\n", step, sqrt(norm));
  }
  norm = dot(x, x, rows);
  if (rank == 0) printf("solution of length %.9f\n", sqrt(norm));
  return MPI_Finalize();
}
