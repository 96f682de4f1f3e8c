/* Sample sort of skewed keys: an irregular all-to-all. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int count = 300 + 57 * (rank % 5), keys[count], splitters[size];
  unsigned state = 12345 + rank;
  for (int i = 0; i < count; i++) {
    state = state * 1664525 + 1013904223;
    keys[i] = (state >> 22) * (state >> 22);
  }
  MPI_Allgather(&keys[0], 1, MPI_INT, splitters, 1, MPI_INT, MPI_COMM_WORLD);
  qsort(keys, count, sizeof *keys, ascending);
  qsort(splitters, size, sizeof *splitters, ascending);

  int out[size], out_at[size], in[size], in_at[size], received = 0;
  for (int to = 0, i = 0; to < size; to++) {
    for (out_at[to] = i; i < count && (to == size - 1 || keys[i] < splitters[to + 1]);) i++;
    out[to] = i - out_at[to];
  }
  MPI_Alltoall(out, 1, MPI_INT, in, 1, MPI_INT, MPI_COMM_WORLD);
  for (int from = 0; from < size; received += in[from++]) in_at[from] = received;
  int *mine = malloc((received + 1) * sizeof *mine), total = 0;
  MPI_Alltoallv(keys, out, out_at, MPI_INT, mine, in, in_at, MPI_INT, MPI_COMM_WORLD);
  qsort(mine, received, sizeof *mine, ascending);

  MPI_Gather(&received, 1, MPI_INT, in, 1, MPI_INT, 0, MPI_COMM_WORLD);
  for (int from = 0; from < size && rank == 0; total += in[from++]) in_at[from] = total;
  int *all = malloc((total + 1) * sizeof *all);
  MPI_Gatherv(mine, received, MPI_INT, all, in, in_at, MPI_INT, 0, MPI_COMM_WORLD);
  if (rank == 0) {
    unsigned hash = 0;
    int sorted = 1;
    for (int i = 0; i < total; i++) {
      hash = hash * 31 + all[i];
      sorted &= i == 0 || all[i - 1] <= all[i];
    }
    for (int from = 0; from < size; from++) printf("rank %d holds %d keys\n", from, in[from]);
    printf("%d keys, %s, hash %08x\n", total, sorted ? "sorted" : "NOT SORTED", hash);
  }
  return MPI_Finalize();
}
