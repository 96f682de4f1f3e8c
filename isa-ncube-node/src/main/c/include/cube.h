/* The communication library. Unless it says otherwise, every node of a group makes each call, in the same order.
 * Ranks count from 0 within the group. See docs/ncube-libraries.md. */
#ifndef CUBE_H
#define CUBE_H

typedef struct cube_group cube_group;

/* The group of all nodes, in which a rank is a node number. */
cube_group *cube_all(void);
int cube_rank(const cube_group *group);
int cube_size(const cube_group *group);

/* Nodes of one colour form a new group, ranked by key. A negative colour gives null. */
cube_group *cube_split(cube_group *group, int colour, int key);
void cube_free(cube_group *group);

/* Sets right[i] to left[i] combined with right[i]. It must be associative; left comes from the lower ranks. */
typedef void cube_combiner(const void *left, void *right, int count);
cube_combiner cube_sum_int, cube_min_int, cube_max_int, cube_sum_double, cube_min_double, cube_max_double;

/* `bytes` is the size of one node's piece; `all` holds a piece for each rank. */
void cube_barrier(cube_group *group);
void cube_broadcast(cube_group *group, void *data, int bytes, int root);
void cube_scatter(cube_group *group, const void *all, void *mine, int bytes, int root);
void cube_gather(cube_group *group, const void *mine, void *all, int bytes, int root);
void cube_allgather(cube_group *group, const void *mine, void *all, int bytes);
void cube_alltoall(cube_group *group, const void *outgoing, void *incoming, int bytes);

/* Sends to rank + distance and receives from rank - distance, round the ends. */
void cube_shift(cube_group *group, const void *outgoing, void *incoming, int bytes, int distance);

/* These combine `count` elements of `size` bytes. `mine` and `result` may be the same. The scan is inclusive. */
void cube_reduce(cube_group *group, const void *mine, void *result, int count, int size, cube_combiner *how, int root);
void cube_allreduce(cube_group *group, const void *mine, void *result, int count, int size, cube_combiner *how);
void cube_scan(cube_group *group, const void *mine, void *result, int count, int size, cube_combiner *how);

/* Data for one rank, or from one. */
typedef struct {
  int rank;
  int bytes;
  void *data;
} cube_piece;

/* The root's data goes to the listed ranks. Only the root and those ranks need call, all with the same list. */
void cube_multicast(cube_group *group, void *data, int bytes, int root, const int *ranks, int count);

/* The root has at most one piece for each rank. Each node says how many bytes it is to get, or 0 for no piece. */
void cube_multiscatter(cube_group *group, const cube_piece *pieces, int count, void *mine, int bytes, int root);

/* Each node has at most one piece for each rank, and nobody need know who sends to it. Returns how many pieces came.
 * They are in *received in order of rank, and one free(*received) frees them with their data. */
int cube_many_to_many(cube_group *group, const cube_piece *pieces, int count, cube_piece **received);

#endif
