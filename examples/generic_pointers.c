/* The generic address space: one function takes pointers whose space is chosen while the kernel runs.
 *
 *   cc examples/generic_pointers.c -o generic_pointers -lOpenCL && bin/heterodyne run -- ./generic_pointers
 */
#include "example.h"

static const char *SOURCE =
    "int weigh(int *p) { return *p * (to_global(p) ? 100 : to_local(p) ? 10 : 1); }\n"
    "kernel void weigh_all(global int *data) {\n"
    "    local int shared;\n"
    "    int own = 3;\n"
    "    shared = 2;\n"
    "    int *places[] = {&data[0], &shared, &own};\n"
    "    for (int i = 0; i < data[1]; i++)\n"
    "        data[2] += weigh(places[i]);\n"
    "}\n";

int main(void) {
    cl_int data[] = {1, 3, 0};
    set_up(SOURCE);
    start(kernel_on("weigh_all", data), 1);
    CHECK(clFinish(queue));
    return conclude("A global 1, a local 2 and a private 3, as digits", data[2], 123);
}
