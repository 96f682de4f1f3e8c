/* Prints the order and the times at which messages win their races, which only the model decides. */
#include <ncube.h>
#include <stdio.h>

int main(void) {
  int me, dimension, source = NCUBE_ANY, type = NCUBE_ANY, polls = 0;
  static char data[3000];
  whoami(&me, NULL, NULL, &dimension);
  for (int round = 0; round < 3; round++) {
    for (volatile int spin = (me * 7 + round) % 5 * 150000; spin--;) {
    }
    nwrite(data, 100 * (me % 30), round == 1 ? NCUBE_ALL_NODES : 0, round, NULL);
    printf("node %d of 2^%d sent at %.2f\n", me, dimension, amicclk());
  }
  for (int left = (me ? 1 : 3) * nnodes(); left--; source = type = NCUBE_ANY) {
    while (left % 4 == 0 && me == 0 && ntest(&source, &type) < 0) polls++;
    int length = nread(data, sizeof data, &source, &type, NULL);
    if (me < 2) printf("node %d: %d bytes of type %d from %d after %d polls\n", me, length, type, source, polls);
  }
  return 0;
}
