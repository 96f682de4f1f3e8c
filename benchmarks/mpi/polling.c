/* Packed reports of any length reach rank 0, which tests for them, cancels a receive, and forms groups. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  MPI_Group everyone, others;
  MPI_Comm workers;
  MPI_Comm_group(MPI_COMM_WORLD, &everyone);
  MPI_Group_excl(everyone, 1, (int[]){0}, &others);
  MPI_Comm_create(MPI_COMM_WORLD, others, &workers);
  if (workers != MPI_COMM_NULL) {
    char packed[256], word[] = "abcdefghij";
    int length = 1 + rank % 10, position = 0, sent = 0;
    double mine = 1.0 / rank, least;
    MPI_Scan(&mine, &least, 1, MPI_DOUBLE, MPI_MIN, workers);
    MPI_Pack(&length, 1, MPI_INT, packed, sizeof packed, &position, MPI_COMM_WORLD);
    MPI_Pack(word, length, MPI_CHAR, packed, sizeof packed, &position, MPI_COMM_WORLD);
    MPI_Pack(&least, 1, MPI_DOUBLE, packed, sizeof packed, &position, MPI_COMM_WORLD);
    MPI_Request request;
    MPI_Issend(packed, position, MPI_PACKED, 0, rank, MPI_COMM_WORLD, &request);
    while (!sent) MPI_Test(&request, &sent, MPI_STATUS_IGNORE);
    MPI_Comm_free(&workers);
  } else {
    char packed[size][256], lines[size][80];
    MPI_Request requests[size];
    MPI_Status status;
    int index, flag, never;
    MPI_Irecv(&never, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Cancel(&requests[0]);
    MPI_Wait(&requests[0], &status);
    MPI_Test_cancelled(&status, &flag);
    printf("cancelled: %d\n", flag);
    for (int i = 1; i < size; i++) MPI_Irecv(packed[i], 256, MPI_PACKED, i, MPI_ANY_TAG, MPI_COMM_WORLD, &requests[i]);
    while (MPI_Testany(size, requests, &index, &flag, &status), !flag || index != MPI_UNDEFINED) {
      if (!flag) continue;
      int length, position = 0, bytes;
      char word[11] = "";
      double least;
      MPI_Get_count(&status, MPI_PACKED, &bytes);
      MPI_Unpack(packed[index], bytes, &position, &length, 1, MPI_INT, MPI_COMM_WORLD);
      MPI_Unpack(packed[index], bytes, &position, word, length, MPI_CHAR, MPI_COMM_WORLD);
      MPI_Unpack(packed[index], bytes, &position, &least, 1, MPI_DOUBLE, MPI_COMM_WORLD);
      sprintf(lines[index], "rank %d, tag %d, %d bytes: %s %g", status.MPI_SOURCE, status.MPI_TAG, bytes, word, least);
    }
    for (int i = 1; i < size; i++) puts(lines[i]);
  }
  MPI_Group_free(&others);
  MPI_Group_free(&everyone);
  return MPI_Finalize();
}
