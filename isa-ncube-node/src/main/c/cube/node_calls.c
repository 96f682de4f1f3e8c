/* whoami, nwrite, nread, ntest and the clock. */
#include <ncube.h>

#include "kernel.h"

void whoami(int *node, int *process, int *host, int *dimension) {
  const configuration *cube = __cube_configuration();
  if (node) *node = cube->node;
  if (process) *process = 0;
  if (host) *host = NCUBE_ANY;
  if (dimension) {
    for (*dimension = 0; 1 << *dimension < cube->nodes;) ++*dimension;
  }
}

int nnodes(void) { return __cube_configuration()->nodes; }

double amicclk(void) { return kernel_clock(); }

static void check(const configuration *cube, int node, int type, int least) {
  if (node < least || node >= cube->nodes) __cube_fail("there is no node %d; the last is %d", node, cube->nodes - 1);
  if (type < least) __cube_fail("the message type %d is negative", type);
}

int nwrite(const void *buffer, int length, int destination, int type, int *flag) {
  const configuration *cube = __cube_configuration();
  __cube_routine = __func__;
  int to_all = destination == NCUBE_ALL_NODES;
  int first = to_all ? 0 : destination, last = to_all ? cube->nodes - 1 : destination;
  check(cube, first, type, 0);
  __cube_bytes(length, 1);
  for (int node = first; node <= last; node++) kernel_send(AT_ONCE, buffer, length, node, NODE_CALLS, type, cube->node);
  return length;
}

static int report(const receipt *found, int *source, int *type) {
  if (source) *source = found->rank;
  if (type) *type = found->tag;
  return found->bytes;
}

int nread(void *buffer, int length, int *source, int *type, int *flag) {
  __cube_routine = __func__;
  int node = source ? *source : ANY, tag = type ? *type : ANY;
  check(__cube_configuration(), node, tag, ANY);
  receipt found;
  kernel_post(&found, buffer, __cube_bytes(length, 1), node, NODE_CALLS, tag);
  await(&found);
  return report(&found, source, type);
}

int ntest(int *source, int *type) {
  __cube_routine = __func__;
  int node = source ? *source : ANY, tag = type ? *type : ANY;
  check(__cube_configuration(), node, tag, ANY);
  receipt found;
  return kernel_probe(&found, node, NODE_CALLS, tag, 0) ? report(&found, source, type) : -1;
}
