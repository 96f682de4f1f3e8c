/* Shared virtual memory: a kernel follows a list that the host made with malloc, from a head on the stack.
 *
 *   cc examples/shared_memory.c -o shared_memory -lOpenCL && bin/heterodyne run -- ./shared_memory
 */
#include "example.h"

enum { LINKS = 1000 };

typedef struct Link {
    struct Link *next;
    cl_long value;
} Link;

static const char *SOURCE =
    "typedef struct Link { global struct Link *next; long value; } Link;\n"
    "kernel void add_up(global Link *head) {\n"
    "    for (global Link *link = head->next; link; link = link->next)\n"
    "        head->value += link->value;\n"
    "}\n";

int main(void) {
    Link head = {NULL, 0};
    for (int i = 1; i <= LINKS; i++) {
        Link *link = malloc(sizeof *link);
        *link = (Link){head.next, i};
        head.next = link;
    }
    set_up(SOURCE);
    start(kernel_on("add_up", &head), 1);
    CHECK(clFinish(queue));
    for (Link *link = head.next; link; link = head.next) {
        head.next = link->next;
        free(link);
    }
    return conclude("The sum of the list", head.value, LINKS * (LINKS + 1) / 2);
}
