/* The collectives that have a root. They follow one tree, which halves the ranks again and again: on a hypercube each
 * of its edges is a link, and for any root each subtree is a stretch of ranks, so that order is kept. */
#include <stdlib.h>
#include <string.h>

#include "collective.h"

/* Above this, a second round of start-ups costs less than sending the whole down every level of the tree. */
#define LONG_BROADCAST 2048

/* The tree carries most pieces over several links in turn. Above this size, that costs more than its few start-ups
 * save, and each piece gets a message of its own. */
#define LONG_PIECE 512

/* An edge, with the stretch of ranks below it. */
typedef struct {
  int peer;
  int first;
  int end;
} branch;

/* One rank's edges. The largest subtree comes first. */
typedef struct {
  branch parent;
  int children;
  branch child[MAX_DIMENSIONS];
} tree;

static void plant(tree *mine, const cube_group *group, int root) {
  int me = group->rank, first = 0, end = group->size, holder = root;
  mine->parent = (branch){NONE, first, end};
  mine->children = 0;
  for (int half = (1 << dimensions_of(group)) / 2; half; half /= 2) {
    int middle = first + half;
    if (middle >= end) continue;
    int peer = (holder ^ half) < end ? holder ^ half : middle;
    branch other = holder < middle ? (branch){peer, middle, end} : (branch){peer, first, middle};
    if (me == holder) mine->child[mine->children++] = other;
    if (me == peer) mine->parent = (branch){holder, other.first, other.end};
    if ((me < middle) != (holder < middle)) holder = peer;
    if (me < middle) {
      end = middle;
    } else {
      first = middle;
    }
  }
}

static int span(const layout *pieces, int first, int end) { return start_of(pieces, end) - start_of(pieces, first); }

/* `held` has room for the pieces of this rank's subtree. */
static void pass_down(cube_group *group, const tree *edges, char *held, const layout *pieces) {
  const branch *up = &edges->parent;
  if (up->peer != NONE) __cube_receive(group, up->peer, held, span(pieces, up->first, up->end));
  for (const branch *down = edges->child; down < edges->child + edges->children; down++) {
    __cube_send(group, down->peer, held + span(pieces, up->first, down->first), span(pieces, down->first, down->end));
  }
}

void __cube_broadcast(cube_group *group, void *data, int bytes, int root) {
  tree edges;
  plant(&edges, group, root);
  if (bytes > LONG_BROADCAST && group->size > 4 && is_whole_cube(group)) {
    layout pieces = {NULL, (bytes - 1) / group->size + 1, bytes};
    pass_down(group, &edges, (char *)data + start_of(&pieces, edges.parent.first), &pieces);
    __cube_allgather(group, data, &pieces);
    return;
  }
  if (edges.parent.peer != NONE) __cube_receive(group, edges.parent.peer, data, bytes);
  for (int i = 0; i < edges.children; i++) __cube_send(group, edges.child[i].peer, data, bytes);
}

/* Where a rank keeps its subtree's pieces: the root in the whole, and a leaf in its own piece. */
static char *room_for(const tree *edges, const void *all, const void *mine, const layout *pieces) {
  if (edges->parent.peer == NONE) return (char *)all;
  return edges->children ? __cube_allocate(span(pieces, edges->parent.first, edges->parent.end)) : (char *)mine;
}

static int are_long(const cube_group *group, const layout *pieces) {
  return span(pieces, 0, group->size) / group->size > LONG_PIECE;
}

static void scatter_long(cube_group *group, const char *all, void *mine, const layout *pieces, int root) {
  int count = group->rank == root ? group->size : 0;
  cube_piece *list = __cube_allocate(count * sizeof *list);
  for (int rank = 0; rank < count; rank++) {
    list[rank] = (cube_piece){rank, span(pieces, rank, rank + 1), (char *)all + start_of(pieces, rank)};
  }
  __cube_multiscatter(group, list, count, mine, span(pieces, group->rank, group->rank + 1), root);
  free(list);
}

static void gather_long(cube_group *group, const void *mine, char *all, const layout *pieces, int root) {
  int bytes = span(pieces, group->rank, group->rank + 1), left = 0;
  if (group->rank != root) {
    __cube_send(group, root, mine, bytes);
    return;
  }
  receipt *receipts = __cube_allocate(group->size * sizeof *receipts);
  for (int rank = 0; rank < group->size; rank++) {
    if (rank == root) continue;
    __cube_post_tagged(group, &receipts[left++], rank, all + start_of(pieces, rank), span(pieces, rank, rank + 1),
                       group->sequence);
  }
  __cube_keep(all + start_of(pieces, root), bytes, mine, bytes);
  for (int i = 0; i < left; i++) await(&receipts[i]);
  free(receipts);
}

void __cube_scatter(cube_group *group, const void *all, void *mine, const layout *pieces, int root) {
  if (are_long(group, pieces)) {
    scatter_long(group, all, mine, pieces, root);
    return;
  }
  tree edges;
  plant(&edges, group, root);
  char *held = room_for(&edges, all, mine, pieces);
  pass_down(group, &edges, held, pieces);
  int bytes = span(pieces, group->rank, group->rank + 1);
  __cube_keep(mine, bytes, held + span(pieces, edges.parent.first, group->rank), bytes);
  if (group->rank != root && edges.children) free(held);
}

void __cube_gather(cube_group *group, const void *mine, void *all, const layout *pieces, int root) {
  if (are_long(group, pieces)) {
    gather_long(group, mine, all, pieces, root);
    return;
  }
  tree edges;
  plant(&edges, group, root);
  const branch *up = &edges.parent;
  char *held = room_for(&edges, all, mine, pieces);
  int bytes = span(pieces, group->rank, group->rank + 1);
  __cube_keep(held + span(pieces, up->first, group->rank), bytes, mine, bytes);
  for (int i = edges.children; i--;) {
    const branch *down = &edges.child[i];
    __cube_receive(group, down->peer, held + span(pieces, up->first, down->first), span(pieces, down->first, down->end));
  }
  if (group->rank == root) return;
  __cube_send(group, up->peer, held, span(pieces, up->first, up->end));
  if (edges.children) free(held);
}

void __cube_reduce(cube_group *group, const void *mine, void *result, const reduction *how, int root) {
  tree edges;
  plant(&edges, group, root);
  char *scratch = edges.children ? __cube_allocate(__cube_bytes(2, how->bytes)) : NULL;
  const void *partial = mine;
  for (int i = edges.children; i--;) {
    char *spare = partial == scratch ? scratch + how->bytes : scratch;
    __cube_receive(group, edges.child[i].peer, spare, how->bytes);
    if (edges.child[i].peer > group->rank) {
      how->combine(partial, spare, how->count);
      partial = spare;
    } else {
      if (partial == mine) partial = memcpy(scratch + how->bytes, mine, how->bytes);
      how->combine(spare, (void *)partial, how->count);
    }
  }
  if (group->rank == root) {
    __cube_keep(result, how->bytes, partial, how->bytes);
  } else {
    __cube_send(group, edges.parent.peer, partial, how->bytes);
  }
  free(scratch);
}
