/* A matrix product on a grid, with broadcasts along the rows and columns that MPI_Comm_split makes. */
#include <mpi.h>
#include <stdio.h>

enum { N = 24 };

int main(int argc, char **argv) {
  int rank, size, extents[2] = {0, 0};
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Dims_create(size, 2, extents);
  int height = extents[0], width = extents[1], y = rank / width, x = rank % width;
  MPI_Comm row, column;
  MPI_Comm_split(MPI_COMM_WORLD, y, x, &row);
  MPI_Comm_split(MPI_COMM_WORLD, x, -y, &column);
  static long long c[N][N], sums[N], all_sums[N];
  for (int k = 0; k < N; k++) {
    int a[N] = {0}, b[N] = {0};
    for (int i = y; i < N && k % width == x; i += height) a[i] = 100000 * i - k * k;
    for (int j = x; j < N && k % height == y; j += width) b[j] = 30000 * (k ^ j) + 1;
    MPI_Bcast(a, N, MPI_INT, k % width, row);
    MPI_Bcast(b, N, MPI_INT, height - 1 - k % height, column);
    for (int i = y; i < N; i += height) {
      for (int j = x; j < N; j += width) c[i][j] += (long long)a[i] * b[j];
    }
  }
  for (int i = 0; i < N * N; i++) sums[i / N] += c[i / N][i % N] * (i % N + 1);
  MPI_Reduce(sums, all_sums, N, MPI_LONG_LONG, MPI_SUM, size / 2, MPI_COMM_WORLD);
  for (int i = 0; i < N && rank == size / 2; i++) printf("row %2d: %lld\n", i, all_sums[i]);
  MPI_Comm_free(&row);
  MPI_Comm_free(&column);
  return MPI_Finalize();
}
