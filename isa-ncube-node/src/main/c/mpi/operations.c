/* What reductions combine elements with. */
#include "internal.h"

#define PREDEFINED_OPERATIONS (MPI_MAXLOC - MPI_MAX + 1)

static handles user_operations = {"operation", MPI_MAX + PREDEFINED_OPERATIONS};

/* Of the present reduction. */
static MPI_Op operation;
static MPI_Datatype element_type;

#define EACH(result)                  \
  for (int i = 0; i < count; i++) {   \
    element a = left[i], b = right[i]; \
    right[i] = result;                \
  }                                   \
  return

#define ARITHMETIC                      \
  case MPI_SUM: EACH(a + b);            \
  case MPI_PROD: EACH(a * b);           \
  case MPI_MAX: EACH(a > b ? a : b);    \
  case MPI_MIN: EACH(a < b ? a : b);

#define LOGIC                           \
  case MPI_LAND: EACH(a && b);          \
  case MPI_LOR: EACH(a || b);           \
  case MPI_LXOR: EACH(!a != !b);        \
  case MPI_BAND: EACH(a & b);           \
  case MPI_BOR: EACH(a | b);            \
  case MPI_BXOR: EACH(a ^ b);

#define COMPLEX_ARITHMETIC                                                  \
  case MPI_SUM: EACH(((element){a.first + b.first, a.second + b.second})); \
  case MPI_PROD:                                                            \
    EACH(((element){a.first * b.first - a.second * b.second, a.first * b.second + a.second * b.first}));

#define LOCATION                                                                                    \
  case MPI_MAXLOC: EACH(a.first > b.first || (a.first == b.first && a.second < b.second) ? a : b); \
  case MPI_MINLOC: EACH(a.first < b.first || (a.first == b.first && a.second < b.second) ? a : b);

#define COMBINER(name, cases, ...)                                \
  static void name(const void *lefts, void *rights, int count) {  \
    typedef __VA_ARGS__ element;                                  \
    const element *left = lefts;                                  \
    element *right = rights;                                      \
    switch (operation) { cases }                                  \
  }

#define PAIR(one, other) struct { one first; other second; }

COMBINER(signed_chars, ARITHMETIC LOGIC, signed char)
COMBINER(unsigned_chars, ARITHMETIC LOGIC, unsigned char)
COMBINER(shorts, ARITHMETIC LOGIC, short)
COMBINER(unsigned_shorts, ARITHMETIC LOGIC, unsigned short)
COMBINER(ints, ARITHMETIC LOGIC, int)
COMBINER(unsigned_ints, ARITHMETIC LOGIC, unsigned)
COMBINER(long_longs, ARITHMETIC LOGIC, long long)
COMBINER(unsigned_long_longs, ARITHMETIC LOGIC, unsigned long long)
COMBINER(floats, ARITHMETIC, float)
COMBINER(doubles, ARITHMETIC, double)
COMBINER(float_pairs, COMPLEX_ARITHMETIC LOCATION, PAIR(float, float))
COMBINER(double_pairs, COMPLEX_ARITHMETIC LOCATION, PAIR(double, double))
COMBINER(located_shorts, LOCATION, PAIR(short, int))
COMBINER(located_ints, LOCATION, PAIR(int, int))
COMBINER(located_floats, LOCATION, PAIR(float, int))
COMBINER(located_doubles, LOCATION, PAIR(double, int))

#define BIT(op) (1 << (op - MPI_MAX))
#define SUMS (BIT(MPI_SUM) | BIT(MPI_PROD))
#define REALS (SUMS | BIT(MPI_MAX) | BIT(MPI_MIN))
#define LOCATIONS (BIT(MPI_MINLOC) | BIT(MPI_MAXLOC))
#define INTEGERS (BIT(MPI_MINLOC) - 1)

static const struct {
  cube_combiner *combine;
  int operations;
} by_type[PREDEFINED_TYPES] = {
#define ROW(type, combine, operations) [type - MPI_CHAR] = {combine, operations}
    ROW(MPI_CHAR, signed_chars, INTEGERS),
    ROW(MPI_SIGNED_CHAR, signed_chars, INTEGERS),
    ROW(MPI_UNSIGNED_CHAR, unsigned_chars, INTEGERS),
    ROW(MPI_BYTE, unsigned_chars, BIT(MPI_BAND) | BIT(MPI_BOR) | BIT(MPI_BXOR)),
    ROW(MPI_SHORT, shorts, INTEGERS),
    ROW(MPI_UNSIGNED_SHORT, unsigned_shorts, INTEGERS),
    ROW(MPI_INT, ints, INTEGERS),
    ROW(MPI_UNSIGNED, unsigned_ints, INTEGERS),
    ROW(MPI_LONG, ints, INTEGERS),
    ROW(MPI_UNSIGNED_LONG, unsigned_ints, INTEGERS),
    ROW(MPI_LONG_LONG, long_longs, INTEGERS),
    ROW(MPI_UNSIGNED_LONG_LONG, unsigned_long_longs, INTEGERS),
    ROW(MPI_FLOAT, floats, REALS),
    ROW(MPI_DOUBLE, doubles, REALS),
    ROW(MPI_COMPLEX, float_pairs, SUMS),
    ROW(MPI_DOUBLE_COMPLEX, double_pairs, SUMS),
    ROW(MPI_2INT, located_ints, LOCATIONS),
    ROW(MPI_SHORT_INT, located_shorts, LOCATIONS),
    ROW(MPI_LONG_INT, located_ints, LOCATIONS),
    ROW(MPI_FLOAT_INT, located_floats, LOCATIONS),
    ROW(MPI_DOUBLE_INT, located_doubles, LOCATIONS),
    ROW(MPI_2REAL, float_pairs, LOCATIONS),
    ROW(MPI_2DOUBLE_PRECISION, double_pairs, LOCATIONS),
};

/* The program's function expects elements as they lie in its own arrays, gaps and all. */
static void by_program(const void *left, void *right, int count) {
  MPI_User_function *function = (MPI_User_function *)__mpi_find(&user_operations, operation);
  MPI_Datatype handle = element_type;
  const datatype *type = type_of(handle);
  const char *routine = __cube_routine;
  if (type->is_dense) {
    function((void *)left, right, &count, &handle);
  } else if (count) {
    int first = type->lower, end = first + type->extent, bytes = count * type->size;
    for (const block *next = type->blocks; next < type->blocks + type->block_count; next++) {
      if (next->offset < first) first = next->offset;
      if (next->offset + next->bytes > end) end = next->offset + next->bytes;
    }
    int span = end - first + __cube_bytes(count - 1, type->extent);
    char *both = __cube_allocate(__cube_bytes(2, span));
    __mpi_unpack(type, both - first, left, bytes);
    __mpi_unpack(type, both + span - first, right, bytes);
    function(both - first, both + span - first, &count, &handle);
    __mpi_pack(type, both + span - first, right, bytes);
    free(both);
  }
  __cube_routine = routine;
}

reduction __mpi_begin_reduction(cube_group *group, int count, MPI_Datatype type, MPI_Op op, int root) {
  reduction how = {by_program, count, __cube_bytes(count, type_of(type)->size)};
  unsigned index = type - MPI_CHAR;
  int is_predefined = (unsigned)(op - MPI_MAX) < PREDEFINED_OPERATIONS;
  if (!is_predefined) {
    __mpi_find(&user_operations, op);
  } else if (index < PREDEFINED_TYPES && by_type[index].operations & BIT(op)) {
    how.combine = by_type[index].combine;
  } else {
    __cube_fail("the operation is not defined for this datatype");
  }
  operation = op;
  element_type = type;
  __cube_begin(group, __cube_routine, root, how.bytes, is_predefined ? (op - MPI_MAX) * PREDEFINED_TYPES + index : NONE);
  return how;
}

/* Every reduction keeps the order of ranks, so it does not matter whether the function commutes. */
int MPI_Op_create(MPI_User_function *function, int commutes, MPI_Op *op) {
  ENTER();
  *op = __mpi_register(&user_operations, (void *)function);
  return MPI_SUCCESS;
}

int MPI_Op_free(MPI_Op *op) {
  ENTER();
  __mpi_unregister(&user_operations, op);
  return MPI_SUCCESS;
}
