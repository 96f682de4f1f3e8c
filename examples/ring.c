/* A token goes round the nodes: heterodyne run --nodes 8 --time -- ring.c */
#include <ncube.h>
#include <stdio.h>

int main(void) {
    int me, token = 0, source = NCUBE_ANY, type = NCUBE_ANY;
    whoami(&me, NULL, NULL, NULL);
    if (me > 0)
        nread(&token, sizeof token, &source, &type, NULL);
    token += me;
    nwrite(&token, sizeof token, (me + 1) % nnodes(), 1, NULL);
    if (me == 0) {
        nread(&token, sizeof token, &source, &type, NULL);
        printf("node %d brought back %d after %.0f microseconds\n", source, token, amicclk());
    }
    return 0;
}
