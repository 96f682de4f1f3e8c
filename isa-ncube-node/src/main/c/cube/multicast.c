/* Multicast. A node that has the data sends one copy over each of its links, to the first listed node whose e-cube
 * route starts with that link. That node serves all others with such a route. No link carries the data twice. */
#include "collective.h"

/* No collective has this sequence number. A multicast has none, since the other ranks need not call it. */
#define MULTICAST_TAG 0

/* The first link of the route between two nodes, as a bit; 0 if they are the same. */
static int first_link(int from, int to) { return (from ^ to) & -(from ^ to); }

void cube_multicast(cube_group *group, void *data, int bytes, int root, const int *ranks, int count) {
  __cube_routine = __func__;
  __cube_check_rank(group, root, "root");
  __cube_bytes(bytes, 1);
  int me = node_of(group, group->rank), holder = root, link = first_link(node_of(group, root), me);
  /* The links that are not this node's to serve, or that it has served. */
  int served = 0;
  for (int i = 0; i < count; i++) {
    int rank = ranks[i];
    if ((unsigned)rank >= (unsigned)group->size) __cube_check_rank(group, rank, "listed rank");
    int towards = first_link(me, node_of(group, rank));
    if (holder == group->rank) {
      if (towards & ~served) __cube_send_tagged(group, rank, data, bytes, MULTICAST_TAG);
      served |= towards;
    } else if (rank == group->rank) {
      receipt received;
      __cube_post_tagged(group, &received, holder, data, bytes, MULTICAST_TAG);
      await(&received);
      holder = rank;
      served = 2 * link - 1;
    } else if (towards > link) {
      holder = rank;
      link = towards;
    }
  }
}
