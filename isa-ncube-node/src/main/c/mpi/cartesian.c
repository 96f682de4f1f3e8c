/* Cartesian grids. Ranks are never reordered, and the last coordinate varies fastest. */
#include "internal.h"

/* Fills `factors` with the most even falling factors of `number`, none above `limit`. Returns 0 if there are none. */
static int factorize(int number, int count, int limit, int *factors) {
  if (!count) return number == 1;
  for (int factor = 1; factor <= limit && factor <= number; factor++) {
    if (number % factor == 0 && factorize(number / factor, count - 1, factor, factors + 1)) return *factors = factor;
  }
  return 0;
}

int MPI_Dims_create(int nodes, int dimensions, int *extents) {
  ENTER();
  int open = 0, rest = nodes, *factors = __cube_allocate(__cube_bytes(dimensions, sizeof *factors));
  for (int i = 0; i < dimensions; i++) {
    open += !extents[i];
    if (extents[i]) rest = extents[i] < 0 || rest % extents[i] ? 0 : rest / extents[i];
  }
  if (!factorize(rest, open, rest, factors)) __cube_fail("no grid of %d nodes has the given extents", nodes);
  for (int i = 0, next = 0; i < dimensions; i++) {
    if (!extents[i]) extents[i] = factors[next++];
  }
  free(factors);
  return MPI_SUCCESS;
}

/* The new communicator has room for the axes, and none yet. Null if this rank is not in it. */
static communicator *new_grid(cube_group *group, int room, MPI_Comm *result) {
  *result = __mpi_new_communicator(group);
  if (!group) return NULL;
  communicator *made = __mpi_communicator(*result);
  made->grid = __cube_allocate(__cube_bytes(room, sizeof *made->grid));
  return made;
}

int MPI_Cart_create(MPI_Comm comm, int dimensions, const int *extents, const int *periodic, int reorder,
                    MPI_Comm *result) {
  ENTER();
  cube_group *group = group_of(comm);
  int size = 1;
  for (int i = 0; i < dimensions; i++) {
    if (extents[i] < 1) __cube_fail("the extent of dimension %d is %d", i, extents[i]);
    if (extents[i] > group->size / size) __cube_fail("the grid is larger than the %d ranks", group->size);
    size *= extents[i];
  }
  __cube_begin(group, __func__, NONE, NONE, size);
  group = size == group->size ? __cube_duplicate(group) : __cube_subgroup(group, group->rank < size ? 0 : NONE, 0);
  communicator *made = new_grid(group, dimensions, result);
  for (int i = 0; made && i < dimensions; i++) made->grid[made->dimensions++] = (grid_axis){extents[i], periodic[i] != 0};
  return MPI_SUCCESS;
}

static const communicator *grid_of(MPI_Comm comm) {
  const communicator *found = __mpi_communicator(comm);
  if (!found->grid) __cube_fail("the communicator is not Cartesian");
  return found;
}

static void locate(const communicator *cart, int rank, int room, int *coordinates) {
  if (room < cart->dimensions) __cube_fail("the grid has %d dimensions, not %d", cart->dimensions, room);
  for (int i = cart->dimensions; i--; rank /= cart->grid[i].extent) coordinates[i] = rank % cart->grid[i].extent;
}

/* NONE beyond the ends of an axis that is not periodic. */
static int wrap(const grid_axis *axis, int coordinate) {
  if (axis->periodic) return (coordinate % axis->extent + axis->extent) % axis->extent;
  return coordinate >= 0 && coordinate < axis->extent ? coordinate : NONE;
}

int MPI_Cart_coords(MPI_Comm comm, int rank, int room, int *coordinates) {
  ENTER();
  __cube_check_rank(group_of(comm), rank, "rank");
  locate(grid_of(comm), rank, room, coordinates);
  return MPI_SUCCESS;
}

int MPI_Cart_rank(MPI_Comm comm, const int *coordinates, int *rank) {
  ENTER();
  const communicator *cart = grid_of(comm);
  *rank = 0;
  for (int i = 0; i < cart->dimensions; i++) {
    int coordinate = wrap(&cart->grid[i], coordinates[i]);
    if (coordinate == NONE) __cube_fail("the coordinate %d lies outside dimension %d", coordinates[i], i);
    *rank = *rank * cart->grid[i].extent + coordinate;
  }
  return MPI_SUCCESS;
}

static int neighbour(const communicator *cart, int dimension, int distance) {
  int stride = 1, me = cart->group->rank;
  for (int i = dimension + 1; i < cart->dimensions; i++) stride *= cart->grid[i].extent;
  int here = me / stride % cart->grid[dimension].extent, there = wrap(&cart->grid[dimension], here + distance);
  return there == NONE ? MPI_PROC_NULL : me + (there - here) * stride;
}

int MPI_Cart_shift(MPI_Comm comm, int dimension, int distance, int *source, int *destination) {
  ENTER();
  const communicator *cart = grid_of(comm);
  if (dimension < 0 || dimension >= cart->dimensions) __cube_fail("the grid has no dimension %d", dimension);
  *source = neighbour(cart, dimension, -distance);
  *destination = neighbour(cart, dimension, distance);
  return MPI_SUCCESS;
}

int MPI_Cart_get(MPI_Comm comm, int room, int *extents, int *periodic, int *coordinates) {
  ENTER();
  const communicator *cart = grid_of(comm);
  locate(cart, cart->group->rank, room, coordinates);
  for (int i = 0; i < cart->dimensions; i++) {
    extents[i] = cart->grid[i].extent;
    periodic[i] = cart->grid[i].periodic;
  }
  return MPI_SUCCESS;
}

int MPI_Cart_sub(MPI_Comm comm, const int *kept, MPI_Comm *result) {
  ENTER();
  const communicator *cart = grid_of(comm);
  int colour = 0;
  for (int i = cart->dimensions, rest = cart->group->rank; i--; rest /= cart->grid[i].extent) {
    if (!kept[i]) colour = colour * cart->grid[i].extent + rest % cart->grid[i].extent;
  }
  __cube_begin(cart->group, __func__, NONE, NONE, NONE);
  communicator *made = new_grid(__cube_subgroup(cart->group, colour, 0), cart->dimensions, result);
  for (int i = 0; i < cart->dimensions; i++) {
    if (kept[i]) made->grid[made->dimensions++] = cart->grid[i];
  }
  return MPI_SUCCESS;
}

int MPI_Cartdim_get(MPI_Comm comm, int *dimensions) {
  ENTER();
  *dimensions = grid_of(comm)->dimensions;
  return MPI_SUCCESS;
}

int MPI_Topo_test(MPI_Comm comm, int *kind) {
  ENTER();
  *kind = __mpi_communicator(comm)->grid ? MPI_CART : MPI_UNDEFINED;
  return MPI_SUCCESS;
}
