/* Load balancing: moving work between nodes. It uses nothing but MPI. See docs/ncube-libraries.md. */
#ifndef CUBE_BALANCE_H
#define CUBE_BALANCE_H

#include <mpi.h>

/* Collective. Moves items between ranks so that each has about the same weight, and keeps their overall order.
 * *items is from malloc and is replaced. Null weights are all 1. Returns this rank's new count. */
int cube_rebalance(MPI_Comm comm, void **items, int count, int item_bytes, const double *weights);

/* A pool of tasks of unknown cost. A rank that runs out takes tasks from another. */
typedef struct cube_pool cube_pool;

/* Collective. */
cube_pool *cube_pool_open(MPI_Comm comm, int task_bytes);

/* Adds a task: before the first cube_pool_take, or while working on a task. */
void cube_pool_add(cube_pool *pool, const void *task);

/* Copies out the next task and returns 1. Once no rank has a task or works on one, frees the pool and returns 0. */
int cube_pool_take(cube_pool *pool, void *task);

/* Collective. A pool whose tasks are stretches of the iterations first..last, each an int[2] of its first and last.
 * In Fortran: CALL CUBE_LOOP_OPEN(COMM, FIRST, LAST), then CALL CUBE_LOOP_NEXT(FIRST, LAST, MORE) until the LOGICAL
 * MORE is false. */
cube_pool *cube_loop_open(MPI_Comm comm, int first, int last);

#endif
