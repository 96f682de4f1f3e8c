/* What the parts of MPI share. */
#ifndef INTERNAL_H
#define INTERNAL_H

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#include "../cube/collective.h"

enum phase { BEFORE_INIT, RUNNING, FINALIZED };
extern enum phase __mpi_phase;
_Noreturn void __mpi_fail_outside(void);

static inline void enter(const char *routine) {
  __cube_routine = routine;
  if (__mpi_phase != RUNNING) __mpi_fail_outside();
}

#define ENTER() enter(__func__)

/* The objects of one kind, by handle. */
typedef struct {
  const char *kind;
  int first_handle;
  int count;
  int room;
  int first_free;
  void **objects;
} handles;

int __mpi_register(handles *table, void *object);
void *__mpi_find(const handles *table, int handle);

/* Returns the object, and sets the handle to null. */
void *__mpi_unregister(handles *table, int *handle);

typedef struct {
  int extent;
  int periodic;
} grid_axis;

typedef struct {
  cube_group *group;
  int dimensions;
  grid_axis *grid; /* null unless it is Cartesian */
} communicator;

extern communicator __mpi_world;
communicator *__mpi_communicator(MPI_Comm comm);
MPI_Comm __mpi_new_communicator(cube_group *group);

static inline cube_group *group_of(MPI_Comm comm) {
  return comm == MPI_COMM_WORLD ? __mpi_world.group : __mpi_communicator(comm)->group;
}

typedef struct {
  int offset;
  int bytes;
} block;

/* A derived type is flattened into the blocks of one element. */
typedef struct {
  int size;
  int extent;
  int is_dense; /* elements are their bytes, one after the other from offset 0 */
  int alignment;
  int lower;
  int is_resized;
  int is_committed;
  int references; /* 0 for a predefined type */
  int block_count;
  block *blocks;
} datatype;

#define PREDEFINED_TYPES (MPI_2DOUBLE_PRECISION - MPI_CHAR + 1)
extern datatype __mpi_predefined[PREDEFINED_TYPES];
datatype *__mpi_committed(MPI_Datatype type);
void __mpi_release_type(datatype *type);

static inline datatype *type_of(MPI_Datatype type) {
  return (unsigned)(type - MPI_CHAR) < PREDEFINED_TYPES ? &__mpi_predefined[type - MPI_CHAR] : __mpi_committed(type);
}

static inline datatype *retain(datatype *type) {
  if (type->references) type->references++;
  return type;
}

void __mpi_pack(const datatype *type, const void *elements, void *packed, int bytes);
void __mpi_unpack(const datatype *type, void *elements, const void *packed, int bytes);

/* A program's buffer as the bytes of a message: the buffer itself if its type is dense, and otherwise a copy. */
typedef struct {
  char *bytes;
  int size;
  char *elements;
  datatype *type;
} payload;

void __mpi_stage(payload *data, int packs);
void __mpi_unstage(payload *data, int bytes);

static inline void open_payload(payload *data, const void *buffer, int count, datatype *type, int packs) {
  data->bytes = data->elements = (char *)buffer;
  data->size = (unsigned)(count | type->size) < 0x8000 ? count * type->size : __cube_bytes(count, type->size);
  data->type = type;
  if (!type->is_dense) __mpi_stage(data, packs);
}

static inline void open_outgoing(payload *data, const void *buffer, int count, MPI_Datatype type) {
  open_payload(data, buffer, count, type_of(type), 1);
}

static inline void open_incoming(payload *data, void *buffer, int count, MPI_Datatype type) {
  open_payload(data, buffer, count, type_of(type), 0);
}

/* `received` is how many of its bytes have come in. */
static inline void close_payload(payload *data, int received) {
  if (!data->type->is_dense) __mpi_unstage(data, received);
}

/* Begins a collective that combines elements. The result is valid until the next one. */
reduction __mpi_begin_reduction(cube_group *group, int count, MPI_Datatype type, MPI_Op op, int root);

/* A request. Its receipt comes first, so that one converts to the other. */
typedef struct {
  receipt receipt;
  enum { INACTIVE, UNDER_WAY, DONE } state;
  int is_receive;
  int is_persistent;
  payload data;
  struct {
    void *buffer;
    int count;
    datatype *type;
    int peer;
    int tag;
    MPI_Comm comm;
  } again; /* what MPI_Start repeats */
} transfer;

#define CANCELLED (-1)

extern handles __mpi_requests;

/* Unpacks what a finished transfer has received, and reports it. */
void __mpi_conclude(transfer *done, MPI_Status *status);

#endif
