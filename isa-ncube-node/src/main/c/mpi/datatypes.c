/* Predefined and derived types, and packing. */
#include "internal.h"

#define DENSE(handle, ...) [handle - MPI_CHAR] = {sizeof(__VA_ARGS__), sizeof(__VA_ARGS__), 1, _Alignof(__VA_ARGS__)}
#define PAIR(value, index) struct { value first; index second; }

datatype __mpi_predefined[PREDEFINED_TYPES] = {
    DENSE(MPI_CHAR, char),
    DENSE(MPI_SIGNED_CHAR, char),
    DENSE(MPI_UNSIGNED_CHAR, char),
    DENSE(MPI_BYTE, char),
    DENSE(MPI_PACKED, char),
    DENSE(MPI_SHORT, short),
    DENSE(MPI_UNSIGNED_SHORT, short),
    DENSE(MPI_INT, int),
    DENSE(MPI_UNSIGNED, int),
    DENSE(MPI_LONG, long),
    DENSE(MPI_UNSIGNED_LONG, long),
    DENSE(MPI_LONG_LONG, long long),
    DENSE(MPI_UNSIGNED_LONG_LONG, long long),
    DENSE(MPI_FLOAT, float),
    DENSE(MPI_DOUBLE, double),
    DENSE(MPI_COMPLEX, PAIR(float, float)),
    DENSE(MPI_DOUBLE_COMPLEX, PAIR(double, double)),
    DENSE(MPI_2INT, PAIR(int, int)),
    DENSE(MPI_SHORT_INT, PAIR(short, int)),
    DENSE(MPI_LONG_INT, PAIR(long, int)),
    DENSE(MPI_FLOAT_INT, PAIR(float, int)),
    DENSE(MPI_DOUBLE_INT, PAIR(double, int)),
    DENSE(MPI_2REAL, PAIR(float, float)),
    DENSE(MPI_2DOUBLE_PRECISION, PAIR(double, double)),
};

static handles derived = {"datatype", MPI_CHAR + PREDEFINED_TYPES};

static datatype *any_type(MPI_Datatype type) {
  return (unsigned)(type - MPI_CHAR) < PREDEFINED_TYPES ? type_of(type) : __mpi_find(&derived, type);
}

datatype *__mpi_committed(MPI_Datatype type) {
  datatype *found = __mpi_find(&derived, type);
  if (!found->is_committed) __cube_fail("the datatype has not been committed");
  return found;
}

void __mpi_release_type(datatype *type) {
  if (!type->references || --type->references) return;
  free(type->blocks);
  free(type);
}

static inline void copy(char *target, const char *source, int bytes) {
  /* The blocks of a column are single numbers, which are not worth a call. */
  if (bytes == 8) {
    __builtin_memcpy(target, source, 8);
  } else if (bytes == 4) {
    __builtin_memcpy(target, source, 4);
  } else {
    memcpy(target, source, bytes);
  }
}

static inline void convert(const datatype *type, char *elements, char *packed, int bytes, int packs) {
  if (type->is_dense) {
    if (bytes > 0) memcpy(packs ? packed : elements, packs ? elements : packed, bytes);
    return;
  }
  for (const block *end = type->blocks + type->block_count; bytes > 0; elements += type->extent) {
    for (const block *next = type->blocks; next < end && bytes > 0; next++) {
      int part = next->bytes < bytes ? next->bytes : bytes;
      copy(packs ? packed : elements + next->offset, packs ? elements + next->offset : packed, part);
      packed += part;
      bytes -= part;
    }
  }
}

void __mpi_pack(const datatype *type, const void *elements, void *packed, int bytes) {
  convert(type, (char *)elements, packed, bytes, 1);
}

void __mpi_unpack(const datatype *type, void *elements, const void *packed, int bytes) {
  convert(type, elements, (char *)packed, bytes, 0);
}

void __mpi_stage(payload *data, int packs) {
  data->bytes = __cube_allocate(data->size);
  retain(data->type);
  if (packs) __mpi_pack(data->type, data->elements, data->bytes, data->size);
}

void __mpi_unstage(payload *data, int bytes) {
  __mpi_unpack(data->type, data->elements, data->bytes, bytes);
  free(data->bytes);
  __mpi_release_type(data->type);
}

/* A type being put together. */
typedef struct {
  datatype type;
  int room;
  int has_bounds;
} builder;

static void add_block(builder *new, int offset, int bytes) {
  datatype *type = &new->type;
  if (bytes > 0x7fffffff - type->size) __cube_fail("the datatype is larger than 2 GiB");
  type->size += bytes;
  block *last = type->blocks + type->block_count - 1;
  if (type->block_count && last->offset + last->bytes == offset) {
    last->bytes += bytes;
    return;
  }
  if (type->block_count == new->room) {
    new->room = 2 * new->room + 4;
    block *larger = __cube_allocate(__cube_bytes(new->room, sizeof *larger));
    if (type->blocks) memcpy(larger, type->blocks, type->block_count * sizeof *larger);
    free(type->blocks);
    type->blocks = larger;
  }
  type->blocks[type->block_count++] = (block){offset, bytes};
}

/* Bounds that MPI_Type_create_resized has set outrank those that follow from the data. */
static void widen(builder *new, int lower, int upper, int is_resized) {
  datatype *type = &new->type;
  if (is_resized < type->is_resized) return;
  if (new->has_bounds && is_resized == type->is_resized) {
    if (type->lower + type->extent > upper) upper = type->lower + type->extent;
    if (type->lower < lower) lower = type->lower;
  }
  new->has_bounds = 1;
  type->is_resized = is_resized;
  type->lower = lower;
  type->extent = upper - lower;
}

static void add(builder *new, int offset, int count, const datatype *old) {
  int bytes = __cube_bytes(count, old->size);
  if (!count) return;
  widen(new, offset + old->lower, offset + old->lower + count * old->extent, old->is_resized);
  if (old->alignment > new->type.alignment) new->type.alignment = old->alignment;
  if (old->is_dense) {
    if (bytes) add_block(new, offset, bytes);
    return;
  }
  for (; count--; offset += old->extent) {
    for (int i = 0; i < old->block_count; i++) add_block(new, offset + old->blocks[i].offset, old->blocks[i].bytes);
  }
}

static int finish(builder *new, MPI_Datatype *result) {
  datatype *type = __cube_allocate(sizeof *type);
  *type = new->type;
  type->references = 1;
  type->is_dense = !type->size || (type->block_count == 1 && !type->blocks[0].offset && type->size == type->extent);
  *result = __mpi_register(&derived, type);
  return MPI_SUCCESS;
}

static int finish_resized(builder *new, int lower, int extent, MPI_Datatype *result) {
  new->type.is_resized = 1;
  new->type.lower = lower;
  new->type.extent = extent;
  return finish(new, result);
}

static int strided(int count, int length, int stride, const datatype *old, MPI_Datatype *result) {
  builder new = {0};
  __cube_bytes(count, 1);
  for (int i = 0; i < count; i++) add(&new, i * stride, length, old);
  return finish(&new, result);
}

int MPI_Type_contiguous(int count, MPI_Datatype old, MPI_Datatype *result) {
  ENTER();
  return strided(1, count, 0, any_type(old), result);
}

int MPI_Type_dup(MPI_Datatype old, MPI_Datatype *result) {
  ENTER();
  strided(1, 1, 0, any_type(old), result);
  any_type(*result)->is_committed = !any_type(old)->references || any_type(old)->is_committed;
  return MPI_SUCCESS;
}

int MPI_Type_vector(int count, int length, int stride, MPI_Datatype old, MPI_Datatype *result) {
  ENTER();
  return strided(count, length, stride * any_type(old)->extent, any_type(old), result);
}

int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old, MPI_Datatype *result) {
  ENTER();
  return strided(count, length, stride, any_type(old), result);
}

int MPI_Type_indexed(int count, const int *lengths, const int *places, MPI_Datatype old, MPI_Datatype *result) {
  ENTER();
  builder new = {0};
  for (int i = 0; i < count; i++) add(&new, places[i] * any_type(old)->extent, lengths[i], any_type(old));
  return finish(&new, result);
}

int MPI_Type_create_hindexed(int count, const int *lengths, const MPI_Aint *places, MPI_Datatype old,
                             MPI_Datatype *result) {
  ENTER();
  builder new = {0};
  for (int i = 0; i < count; i++) add(&new, places[i], lengths[i], any_type(old));
  return finish(&new, result);
}

int MPI_Type_create_indexed_block(int count, int length, const int *places, MPI_Datatype old, MPI_Datatype *result) {
  ENTER();
  builder new = {0};
  for (int i = 0; i < count; i++) add(&new, places[i] * any_type(old)->extent, length, any_type(old));
  return finish(&new, result);
}

int MPI_Type_create_struct(int count, const int *lengths, const MPI_Aint *places, const MPI_Datatype *types,
                           MPI_Datatype *result) {
  ENTER();
  builder new = {.type.alignment = 1};
  for (int i = 0; i < count; i++) add(&new, places[i], lengths[i], any_type(types[i]));
  if (!new.type.is_resized) new.type.extent = (new.type.extent + new.type.alignment - 1) & -new.type.alignment;
  return finish(&new, result);
}

typedef struct {
  const int *extents, *lengths, *starts;
  int fastest, step;
  const datatype *old;
} subarray;

static void add_rows(builder *new, const subarray *part, int dimension, int index) {
  index = index * part->extents[dimension] + part->starts[dimension];
  if (dimension == part->fastest) {
    add(new, index * part->old->extent, part->lengths[dimension], part->old);
    return;
  }
  for (int i = 0; i < part->lengths[dimension]; i++) add_rows(new, part, dimension + part->step, index + i);
}

int MPI_Type_create_subarray(int dimensions, const int *extents, const int *lengths, const int *starts, int order,
                             MPI_Datatype old, MPI_Datatype *result) {
  ENTER();
  if (dimensions < 1) __cube_fail("a subarray cannot have %d dimensions", dimensions);
  if (order != MPI_ORDER_C && order != MPI_ORDER_FORTRAN) __cube_fail("the order is neither C's nor Fortran's");
  int last = dimensions - 1, in_c = order == MPI_ORDER_C;
  subarray part = {extents, lengths, starts, in_c ? last : 0, in_c ? 1 : -1, any_type(old)};
  int extent = part.old->extent;
  for (int i = 0; i < dimensions; i++) {
    if (starts[i] < 0 || lengths[i] < 0 || lengths[i] > extents[i] - starts[i]) {
      __cube_fail("the subarray lies outside the array in dimension %d", i);
    }
    extent = __cube_bytes(extents[i], extent);
  }
  builder new = {0};
  add_rows(&new, &part, in_c ? 0 : last, 0);
  return finish_resized(&new, 0, extent, result);
}

int MPI_Type_create_resized(MPI_Datatype old, MPI_Aint lower, MPI_Aint extent, MPI_Datatype *result) {
  ENTER();
  builder new = {0};
  add(&new, 0, 1, any_type(old));
  return finish_resized(&new, lower, extent, result);
}

int MPI_Type_commit(MPI_Datatype *type) {
  ENTER();
  any_type(*type)->is_committed = 1;
  return MPI_SUCCESS;
}

int MPI_Type_free(MPI_Datatype *type) {
  ENTER();
  __mpi_release_type(__mpi_unregister(&derived, type));
  return MPI_SUCCESS;
}

int MPI_Type_size(MPI_Datatype type, int *bytes) {
  ENTER();
  *bytes = any_type(type)->size;
  return MPI_SUCCESS;
}

int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint *lower, MPI_Aint *extent) {
  ENTER();
  *lower = any_type(type)->lower;
  *extent = any_type(type)->extent;
  return MPI_SUCCESS;
}

int MPI_Get_address(const void *location, MPI_Aint *address) {
  *address = (MPI_Aint)location;
  return MPI_SUCCESS;
}

static int advance(int *position, int room, int count, MPI_Datatype type) {
  int bytes = __cube_bytes(count, type_of(type)->size);
  if (*position < 0 || bytes > room - *position) {
    __cube_fail("%d bytes at position %d overrun the packed buffer of %d", bytes, *position, room);
  }
  *position += bytes;
  return bytes;
}

int MPI_Pack(const void *data, int count, MPI_Datatype type, void *packed, int room, int *position, MPI_Comm comm) {
  ENTER();
  int bytes = advance(position, room, count, type);
  __mpi_pack(type_of(type), data, (char *)packed + *position - bytes, bytes);
  return MPI_SUCCESS;
}

int MPI_Unpack(const void *packed, int room, int *position, void *data, int count, MPI_Datatype type, MPI_Comm comm) {
  ENTER();
  int bytes = advance(position, room, count, type);
  __mpi_unpack(type_of(type), data, (const char *)packed + *position - bytes, bytes);
  return MPI_SUCCESS;
}

int MPI_Pack_size(int count, MPI_Datatype type, MPI_Comm comm, int *bytes) {
  ENTER();
  *bytes = __cube_bytes(count, any_type(type)->size);
  return MPI_SUCCESS;
}
