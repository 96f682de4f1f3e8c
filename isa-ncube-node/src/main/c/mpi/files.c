/* MPI's files. Each rank reads and writes the blocks of its own view; cube_io.h has the faster way for arrays. */
#include <stdio.h>

#include "internal.h"

typedef struct {
  FILE *stream;
  cube_group *group;
  char *path_to_delete;
  MPI_Offset start;
  int element_bytes;
  datatype *pattern;
  MPI_Offset position; /* in elements of the view */
} file;

static handles files = {"file", 6000000};

static void synchronize(cube_group *group) {
  __cube_begin(group, __cube_routine, NONE, NONE, NONE);
  __cube_barrier(group);
}

int MPI_File_open(MPI_Comm comm, const char *path, int mode, MPI_Info info, MPI_File *result) {
  ENTER();
  cube_group *group = group_of(comm);
  FILE *created = mode & MPI_MODE_CREATE && !group->rank ? fopen(path, "ab") : NULL;
  if (created) fclose(created);
  synchronize(group);
  FILE *stream = fopen(path, mode & MPI_MODE_RDONLY ? "rb" : "r+b");
  int everywhere = stream != NULL;
  __cube_allreduce(group, &everywhere, &everywhere, &(reduction){cube_min_int, 1, sizeof everywhere});
  *result = MPI_FILE_NULL;
  if (!everywhere) {
    if (stream) fclose(stream);
    return mode & MPI_MODE_CREATE ? MPI_ERR_IO : MPI_ERR_NO_SUCH_FILE;
  }
  file *made = __cube_allocate(sizeof *made);
  char *doomed = mode & MPI_MODE_DELETE_ON_CLOSE ? strcpy(__cube_allocate(strlen(path) + 1), path) : NULL;
  *made = (file){stream, __cube_duplicate(group), doomed, 0, 1, type_of(MPI_BYTE), 0};
  *result = __mpi_register(&files, made);
  return MPI_SUCCESS;
}

int MPI_File_close(MPI_File *handle) {
  ENTER();
  file *it = __mpi_unregister(&files, handle);
  int failed = fclose(it->stream);
  synchronize(it->group);
  if (it->path_to_delete && !it->group->rank) remove(it->path_to_delete);
  __mpi_release_type(it->pattern);
  __cube_release(it->group);
  free(it->path_to_delete);
  free(it);
  return failed ? MPI_ERR_IO : MPI_SUCCESS;
}

int MPI_File_delete(const char *path, MPI_Info info) { return remove(path) ? MPI_ERR_NO_SUCH_FILE : MPI_SUCCESS; }

int MPI_File_get_size(MPI_File handle, MPI_Offset *bytes) {
  ENTER();
  FILE *stream = ((file *)__mpi_find(&files, handle))->stream;
  if (fseek(stream, 0, SEEK_END)) return MPI_ERR_IO;
  *bytes = ftell(stream);
  return MPI_SUCCESS;
}

/* Each write has been flushed. */
int MPI_File_sync(MPI_File handle) {
  ENTER();
  synchronize(((file *)__mpi_find(&files, handle))->group);
  return MPI_SUCCESS;
}

int MPI_File_set_view(MPI_File handle, MPI_Offset start, MPI_Datatype element, MPI_Datatype pattern,
                      const char *representation, MPI_Info info) {
  ENTER();
  file *it = __mpi_find(&files, handle);
  if (strcmp(representation, "native") && strcmp(representation, "NATIVE")) {
    __cube_fail("only the native data representation is built");
  }
  if (!type_of(element)->size) __cube_fail("the view's elements are empty");
  __mpi_release_type(it->pattern);
  it->pattern = retain(type_of(pattern));
  it->element_bytes = type_of(element)->size;
  it->start = start;
  it->position = 0;
  return MPI_SUCCESS;
}

int MPI_File_seek(MPI_File handle, MPI_Offset offset, int whence) {
  ENTER();
  file *it = __mpi_find(&files, handle);
  if (whence != MPI_SEEK_SET && whence != MPI_SEEK_CUR) __cube_fail("only MPI_SEEK_SET and MPI_SEEK_CUR are built");
  it->position = offset + (whence == MPI_SEEK_CUR ? it->position : 0);
  return MPI_SUCCESS;
}

static int move_block(file *it, MPI_Offset place, char *data, int bytes, int writes) {
  if (place < 0 || place + bytes > 0x7fffffff) __cube_fail("the access lies outside the first 2 GiB of the file");
  if (fseek(it->stream, place, SEEK_SET)) return 0;
  return writes ? fwrite(data, 1, bytes, it->stream) : fread(data, 1, bytes, it->stream);
}

/* `skipped` counts the bytes that the view shows. Returns how many were moved. */
static int move(file *it, MPI_Offset skipped, char *data, int bytes, int writes) {
  const datatype *pattern = it->pattern;
  if (pattern->is_dense) return move_block(it, it->start + skipped, data, bytes, writes);
  int moved = 0, skip = skipped % pattern->size;
  for (MPI_Offset tile = it->start + skipped / pattern->size * pattern->extent; moved < bytes; tile += pattern->extent) {
    for (const block *next = pattern->blocks; next < pattern->blocks + pattern->block_count && moved < bytes; next++) {
      if (skip >= next->bytes) {
        skip -= next->bytes;
        continue;
      }
      int part = next->bytes - skip < bytes - moved ? next->bytes - skip : bytes - moved;
      int done = move_block(it, tile + next->offset + skip, data + moved, part, writes);
      moved += done;
      if (done < part) return moved;
      skip = 0;
    }
  }
  return moved;
}

/* Without an offset, at the file's own position. */
static int access_file(MPI_File handle, const MPI_Offset *offset, const void *buffer, int count, MPI_Datatype type,
                       MPI_Status *status, int writes, int is_collective) {
  file *it = __mpi_find(&files, handle);
  payload data;
  open_payload(&data, buffer, count, type_of(type), writes);
  int moved = move(it, (offset ? *offset : it->position) * it->element_bytes, data.bytes, data.size, writes);
  int failed = writes && (fflush(it->stream) || moved < data.size);
  close_payload(&data, writes ? 0 : moved);
  if (!offset) it->position += moved / it->element_bytes;
  if (status != MPI_STATUS_IGNORE) status->bytes = moved;
  if (is_collective) synchronize(it->group);
  return failed ? MPI_ERR_IO : MPI_SUCCESS;
}

#define ACCESS(name, name_at, qualifier, writes, is_collective)                                                    \
  int name(MPI_File handle, qualifier void *buffer, int count, MPI_Datatype type, MPI_Status *status) {            \
    ENTER();                                                                                                       \
    return access_file(handle, NULL, buffer, count, type, status, writes, is_collective);                          \
  }                                                                                                                \
  int name_at(MPI_File handle, MPI_Offset offset, qualifier void *buffer, int count, MPI_Datatype type,            \
              MPI_Status *status) {                                                                                \
    ENTER();                                                                                                       \
    return access_file(handle, &offset, buffer, count, type, status, writes, is_collective);                       \
  }

ACCESS(MPI_File_read, MPI_File_read_at, , 0, 0)
ACCESS(MPI_File_read_all, MPI_File_read_at_all, , 0, 1)
ACCESS(MPI_File_write, MPI_File_write_at, const, 1, 0)
ACCESS(MPI_File_write_all, MPI_File_write_at_all, const, 1, 1)
