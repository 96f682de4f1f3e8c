/* Conway's Life in strips, with persistent requests. The ranks then write the board to one file through views. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { ROWS = 4, COLUMNS = 40 };

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  static char cells[ROWS + 2][COLUMNS], next[ROWS][COLUMNS];
  for (int i = 0; i < ROWS * COLUMNS; i++) cells[1 + i / COLUMNS][i % COLUMNS] = (i + rank * 977u) * 2654435761u >> 30 == 1;
  int up = (rank + size - 1) % size, down = (rank + 1) % size;
  MPI_Request requests[4];
  MPI_Status statuses[4];
  MPI_Recv_init(cells[0], COLUMNS, MPI_CHAR, up, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Recv_init(cells[ROWS + 1], COLUMNS, MPI_CHAR, down, 1, MPI_COMM_WORLD, &requests[1]);
  MPI_Send_init(cells[ROWS], COLUMNS, MPI_CHAR, down, 0, MPI_COMM_WORLD, &requests[2]);
  MPI_Send_init(cells[1], COLUMNS, MPI_CHAR, up, 1, MPI_COMM_WORLD, &requests[3]);
  for (int generation = 0; generation < 9; generation++) {
    MPI_Startall(4, requests);
    MPI_Waitall(4, requests, statuses);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
      int y = i / COLUMNS, x = i % COLUMNS, alive = 0;
      for (int near = 0; near < 9; near++) alive += cells[y + near / 3][(x + near % 3 + COLUMNS - 1) % COLUMNS];
      next[y][x] = alive == 3 || (alive == 4 && cells[y + 1][x]);
    }
    memcpy(cells[1], next, sizeof next);
  }
  for (int i = 0; i < 4; i++) MPI_Request_free(&requests[i]);

  /* The file holds the strips side by side. */
  MPI_File file;
  MPI_Datatype strip;
  MPI_Type_create_subarray(2, (int[]){ROWS, size * COLUMNS}, (int[]){ROWS, COLUMNS}, (int[]){0, rank * COLUMNS},
                           MPI_ORDER_C, MPI_CHAR, &strip);
  MPI_Type_commit(&strip);
  MPI_File_open(MPI_COMM_WORLD, "life.board", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
  MPI_File_set_view(file, 0, MPI_CHAR, strip, "native", MPI_INFO_NULL);
  MPI_File_write_all(file, next, sizeof next, MPI_CHAR, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
  MPI_Type_free(&strip);
  MPI_Barrier(MPI_COMM_WORLD);
  if (rank == 0) {
    FILE *board = fopen("life.board", "rb");
    for (int cell, n = 1; (cell = getc(board)) != EOF; n++) printf(n % COLUMNS ? "%c" : "%c\n", cell ? '#' : '.');
    fclose(board);
    remove("life.board");
  }
  return MPI_Finalize();
}
