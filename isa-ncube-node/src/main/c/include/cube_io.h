/* Collective reads and writes of a distributed array. They use nothing but MPI and stdio.
 * See docs/ncube-libraries.md. */
#ifndef CUBE_IO_H
#define CUBE_IO_H

#include <mpi.h>

#define CUBE_MAX_DIMENSIONS 7

/* How one dimension is dealt out: in blocks, in turn, to the `nodes` positions of the grid along it. */
typedef struct {
  int extent;
  int nodes;
  int block;  /* 0 for one block a node (BLOCK), 1 for CYCLIC */
  int margin; /* local elements before the owned ones, such as an overlap area */
  int local;  /* the local array's extent, or 0 if it is the owned elements and a margin on each side */
} cube_axis;

/* The last axis varies fastest: in the file, in the local array and in the numbering of ranks. */
typedef struct {
  int element_bytes;
  int dimensions;
  cube_axis axes[CUBE_MAX_DIMENSIONS];
} cube_array;

/* The file holds the whole array from `offset` on. A write at offset 0 replaces the file. Every rank returns 0, or -1
 * if any of them could not open, read or write it. Ranks beyond the grid own nothing.
 * In Fortran, where the first axis varies fastest and AXES(5, N) holds the fields of each cube_axis:
 * CALL CUBE_WRITE_ARRAY(COMM, PATH, OFFSET, ELEMENT_BYTES, N, AXES, LOCAL, IERROR), and CUBE_READ_ARRAY alike. */
int cube_write_array(MPI_Comm comm, const char *path, long offset, const cube_array *array, const void *local);
int cube_read_array(MPI_Comm comm, const char *path, long offset, const cube_array *array, void *local);

#endif
