#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Loops that use fewer elements than this run on the host. */
#ifndef HD_FEWEST_ELEMENTS
#define HD_FEWEST_ELEMENTS 16
#endif

/* For kernels that spend memory on each work-item. Not a power of two, so that its stride spreads over a cache. */
#define HD_MOST_ITEMS (255L * 64)

/* These stop a build in which a macro has changed a type or a number that the kernels hold. */
#define HD_SIZE_OF(element, type) sizeof(char[sizeof(element) == sizeof(type) ? (int) sizeof(type) : -1])
#define HD_UNCHANGED(name, value) _Static_assert((name) == (value), #name " was " #value " for heterodyne parallelize")

/* Work-items and the shape of their groups. Each size is a whole number of groups. */
typedef struct {
    unsigned axes;
    size_t size[3], group[3];
} hd_grid;

static inline hd_grid hd_grid_of(unsigned axes, long x, long y, long z)
{
    static const long groups[4][3] = {{1, 1, 1}, {64, 1, 1}, {32, 8, 1}, {32, 4, 2}};
    long sizes[3] = {x, y, z};
    hd_grid grid;
    grid.axes = axes ? axes : 1;
    for (int axis = 0; axis < 3; axis++) {
        long group = groups[axes][axis];
        grid.group[axis] = group;
        grid.size[axis] = sizes[axis] > 0 ? (sizes[axis] + group - 1) / group * group : 0;
    }
    return grid;
}

#define hd_grid0() hd_grid_of(0, 1, 1, 1)
#define hd_grid1(x) hd_grid_of(1, x, 1, 1)
#define hd_grid2(x, y) hd_grid_of(2, x, y, 1)
#define hd_grid3(x, y, z) hd_grid_of(3, x, y, z)

static inline size_t hd_items(hd_grid grid)
{
    return grid.size[0] * grid.size[1] * grid.size[2];
}

/* The grid with at most so many work-items. Each then takes several iterations. */
static inline hd_grid hd_limit(hd_grid grid, size_t most)
{
    for (int axis = 0; axis < 3 && hd_items(grid) > 0; axis++) {
        if (grid.group[axis] > most) grid.group[axis] = 1;
        if (grid.size[axis] > most) grid.size[axis] = most - most % grid.group[axis];
        most /= grid.size[axis];
    }
    return grid;
}

static inline void *hd_resize(void *block, size_t bytes)
{
    block = realloc(block, bytes ? bytes : 1);
    if (!block) {
        fprintf(stderr, "out of memory\n");
        exit(1);
    }
    return block;
}
