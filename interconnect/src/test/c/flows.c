/* Runs flows in SimGrid. Arguments: the platform, then for each flow its two hosts, its bytes and its start in
 * seconds. Prints each flow's index and the time of its arrival. */
#include <simgrid/actor.h>
#include <simgrid/engine.h>
#include <simgrid/host.h>
#include <stdio.h>
#include <stdlib.h>

static char **flows;

static void flow(int count, char **words) {
  char **fields = flows + 4 * atoi(words[0]);
  sg_actor_sleep_until(atof(fields[3]));
  sg_host_sendto(sg_host_by_name(fields[0]), sg_host_by_name(fields[1]), atof(fields[2]));
  printf("%s %.9f\n", words[0], simgrid_get_clock());
}

int main(int argc, char **argv) {
  simgrid_init(&argc, argv);
  simgrid_load_platform(argv[1]);
  flows = argv + 2;
  for (int i = 0; i < (argc - 2) / 4; i++) {
    char index[16];
    sprintf(index, "%d", i);
    sg_actor_create("flow", sg_host_by_name(flows[4 * i]), flow, 1, (char *[]){index, NULL});
  }
  simgrid_run();
}
