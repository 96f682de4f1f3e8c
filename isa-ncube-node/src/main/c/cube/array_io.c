/* Two-phase I/O, on plain MPI. Each rank reads or writes one stretch of the file with one call, and one all-to-all
 * moves the elements between those stretches and their owners. Both sides list them in the order of the file. */
#include <cube_io.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  MPI_Comm comm;
  int rank, size, writing;
  int dimensions;
  size_t element;
  cube_axis axes[CUBE_MAX_DIMENSIONS];
  int position[CUBE_MAX_DIMENSIONS];
  int in_grid;
  long stretch, first, end; /* the elements of a stretch of the file, and this rank's */
  char *local;
  char *owned; /* this rank's elements, packed; null while they are only counted */
  char *filed; /* the elements of this rank's stretch, packed by owner */
  long packed;
  int *owned_bytes, *owned_at, *filed_bytes, *filed_at; /* by the rank at the other end */
} transfer;

static void refuse(const char *cause) {
  fprintf(stderr, "parallel I/O: %s\n", cause);
  MPI_Abort(MPI_COMM_WORLD, 1);
}

static void *allocate(size_t bytes) {
  void *memory = calloc(bytes ? bytes : 1, 1);
  if (!memory) refuse("out of memory");
  return memory;
}

static long smaller(long a, long b) { return a < b ? a : b; }

static void prepare(transfer *io, MPI_Comm comm, long offset, const cube_array *array) {
  io->comm = comm;
  MPI_Comm_rank(comm, &io->rank);
  MPI_Comm_size(comm, &io->size);
  io->dimensions = array->dimensions;
  io->element = array->element_bytes;
  if (io->dimensions < 1 || io->dimensions > CUBE_MAX_DIMENSIONS) refuse("an array has 1 to 7 dimensions");
  if (array->element_bytes < 1 || offset < 0) refuse("the element size or the offset is out of range");
  long elements = 1;
  int grid = 1;
  for (int i = io->dimensions; i--;) {
    cube_axis axis = array->axes[i];
    if (axis.extent < 0 || axis.nodes < 1 || axis.block < 0 || axis.margin < 0) refuse("an axis is out of range");
    if (axis.nodes > io->size / grid) refuse("the grid has more positions than there are ranks");
    if (axis.extent && elements > (INT_MAX - offset) / array->element_bytes / axis.extent) {
      refuse("the array ends beyond 2 GiB");
    }
    if (!axis.block) axis.block = axis.extent ? (axis.extent - 1) / axis.nodes + 1 : 1;
    int position = io->position[i] = io->rank / grid % axis.nodes;
    int blocks = axis.extent / axis.block, last = blocks % axis.nodes;
    int owned = (blocks / axis.nodes + (position < last)) * axis.block + (position == last ? axis.extent % axis.block : 0);
    if (!axis.local) axis.local = owned + 2 * axis.margin;
    if (axis.local < axis.margin + owned) refuse("the local array is too small for the elements that a rank owns");
    io->axes[i] = axis;
    elements *= axis.extent;
    grid *= axis.nodes;
  }
  io->in_grid = io->rank < grid;
  io->stretch = elements / io->size + 1;
  io->first = smaller(io->rank * io->stretch, elements);
  io->end = smaller(io->first + io->stretch, elements);
}

static void move(int forwards, char *from, char *to, size_t bytes) {
  memcpy(forwards ? to : from, forwards ? from : to, bytes);
}

static void visit_run(transfer *io, long global, long local, long count) {
  if (io->owned) {
    move(io->writing, io->local + local * io->element, io->owned + io->packed, count * io->element);
    io->packed += count * io->element;
    return;
  }
  for (long end = global + count, next; global < end; global = next) {
    next = smaller((global / io->stretch + 1) * io->stretch, end);
    io->owned_bytes[global / io->stretch] += (next - global) * io->element;
  }
}

static void visit_owned(transfer *io, int dimension, long global, long local) {
  const cube_axis *axis = &io->axes[dimension];
  global *= axis->extent;
  local = local * axis->local + axis->margin;
  for (long long start = (long long)io->position[dimension] * axis->block; start < axis->extent;
       start += (long long)axis->nodes * axis->block) {
    long count = smaller(axis->block, axis->extent - start);
    if (dimension + 1 == io->dimensions) {
      visit_run(io, global + start, local, count);
    } else {
      for (long i = 0; i < count; i++) visit_owned(io, dimension + 1, global + start + i, local + i);
    }
    local += count;
  }
}

/* Counts the elements of this rank's stretch by owner, or moves them between it and their packed form. */
static void visit_filed(transfer *io, char *stretch) {
  const cube_axis *row = &io->axes[io->dimensions - 1];
  for (long at = io->first, count; at < io->end; at += count) {
    int owner = 0, grid = 1, column = at % row->extent;
    long rest = at;
    for (const cube_axis *axis = row + 1; axis-- > io->axes; rest /= axis->extent, grid *= axis->nodes) {
      owner += rest % axis->extent / axis->block % axis->nodes * grid;
    }
    count = smaller(smaller(row->block - column % row->block, row->extent - column), io->end - at);
    if (stretch) {
      move(io->writing, io->filed + io->filed_at[owner], stretch + (at - io->first) * io->element, count * io->element);
      io->filed_at[owner] += count * io->element;
    } else {
      io->filed_bytes[owner] += count * io->element;
    }
  }
}

static int line_up(const int *bytes, int *at, int count) {
  int total = 0;
  for (int i = 0; i < count; total += bytes[i++]) at[i] = total;
  return total;
}

static int all_succeeded(const transfer *io, int succeeded) {
  MPI_Allreduce(MPI_IN_PLACE, &succeeded, 1, MPI_INT, MPI_MIN, io->comm);
  return succeeded;
}

/* Nobody opens the file before it has been made, or before every rank has finished with it. */
static int access_file(const transfer *io, const char *path, long offset, char *stretch) {
  int ready = 1;
  if (io->writing) {
    MPI_Barrier(io->comm);
    FILE *made = io->rank ? NULL : fopen(path, offset ? "ab" : "wb");
    ready = all_succeeded(io, io->rank || (made && fclose(made) == 0));
  }
  size_t count = io->end - io->first;
  if (!ready || !count) return all_succeeded(io, ready);
  FILE *file = fopen(path, io->writing ? "r+b" : "rb");
  int done = file && fseek(file, offset + io->first * io->element, SEEK_SET) == 0 &&
             (io->writing ? fwrite(stretch, io->element, count, file) : fread(stretch, io->element, count, file)) == count;
  return all_succeeded(io, file && fclose(file) == 0 && done);
}

static int carry_out(MPI_Comm comm, const char *path, long offset, const cube_array *array, void *local, int writing) {
  transfer io = {.writing = writing, .local = local};
  prepare(&io, comm, offset, array);
  io.owned_bytes = allocate(4 * io.size * sizeof(int));
  io.owned_at = io.owned_bytes + io.size;
  io.filed_bytes = io.owned_at + io.size;
  io.filed_at = io.filed_bytes + io.size;
  if (io.in_grid) visit_owned(&io, 0, 0, 0);
  visit_filed(&io, NULL);
  io.owned = allocate(line_up(io.owned_bytes, io.owned_at, io.size));
  io.filed = allocate(line_up(io.filed_bytes, io.filed_at, io.size));
  char *stretch = allocate((io.end - io.first) * io.element);
  int done;
  if (writing) {
    if (io.in_grid) visit_owned(&io, 0, 0, 0);
    MPI_Alltoallv(io.owned, io.owned_bytes, io.owned_at, MPI_BYTE, io.filed, io.filed_bytes, io.filed_at, MPI_BYTE, comm);
    visit_filed(&io, stretch);
    done = access_file(&io, path, offset, stretch);
  } else if ((done = access_file(&io, path, offset, stretch))) {
    visit_filed(&io, stretch);
    line_up(io.filed_bytes, io.filed_at, io.size);
    MPI_Alltoallv(io.filed, io.filed_bytes, io.filed_at, MPI_BYTE, io.owned, io.owned_bytes, io.owned_at, MPI_BYTE, comm);
    if (io.in_grid) visit_owned(&io, 0, 0, 0);
  }
  free(stretch);
  free(io.filed);
  free(io.owned);
  free(io.owned_bytes);
  return done ? 0 : -1;
}

int cube_write_array(MPI_Comm comm, const char *path, long offset, const cube_array *array, const void *local) {
  return carry_out(comm, path, offset, array, (void *)local, 1);
}

int cube_read_array(MPI_Comm comm, const char *path, long offset, const cube_array *array, void *local) {
  return carry_out(comm, path, offset, array, local, 0);
}

static int from_fortran(MPI_Fint comm, const char *path, size_t length, int offset, int element_bytes, int dimensions,
                        const cube_axis *axes, void *local, int writing) {
  cube_array array = {.element_bytes = element_bytes, .dimensions = dimensions};
  for (int i = 0; i < dimensions && i < CUBE_MAX_DIMENSIONS; i++) array.axes[i] = axes[dimensions - 1 - i];
  while (length && path[length - 1] == ' ') length--;
  char *name = memcpy(allocate(length + 1), path, length);
  int result = carry_out(MPI_Comm_f2c(comm), name, offset, &array, local, writing);
  free(name);
  return result;
}

void cube_write_array_(MPI_Fint *comm, char *path, int *offset, int *element_bytes, int *dimensions, cube_axis *axes,
                       void *local, int *error, size_t length) {
  *error = from_fortran(*comm, path, length, *offset, *element_bytes, *dimensions, axes, local, 1);
}

void cube_read_array_(MPI_Fint *comm, char *path, int *offset, int *element_bytes, int *dimensions, cube_axis *axes,
                      void *local, int *error, size_t length) {
  *error = from_fortran(*comm, path, length, *offset, *element_bytes, *dimensions, axes, local, 0);
}
