/* C11 atomics: the host and a running kernel take turns to change one value.
 *
 *   cc examples/atomics.c -o atomics -lOpenCL && bin/heterodyne run -- ./atomics
 */
#include "example.h"

#include <sched.h>
#include <stdatomic.h>

enum { ROUNDS = 10, HOST = 0, DEVICE = 1 };

typedef struct {
    atomic_int turn;
    int value;
} Table;

static const char *SOURCE =
    "typedef struct { atomic_int turn; int value; } Table;\n"
    "kernel void play(global Table *table, int rounds) {\n"
    "    for (int i = 0; i < rounds; i++) {\n"
    "        while (atomic_load_explicit(&table->turn, memory_order_acquire, memory_scope_all_svm_devices) != 1) {}\n"
    "        table->value *= 2;\n"
    "        atomic_store_explicit(&table->turn, 0, memory_order_release, memory_scope_all_svm_devices);\n"
    "    }\n"
    "}\n";

int main(void) {
    Table table = {HOST, 0};
    cl_int rounds = ROUNDS;
    set_up(SOURCE);
    cl_kernel kernel = kernel_on("play", &table);
    CHECK(clSetKernelArg(kernel, 1, sizeof rounds, &rounds));
    start(kernel, 1);
    for (int i = 0; i < ROUNDS; i++) {
        table.value += 1;
        atomic_store_explicit(&table.turn, DEVICE, memory_order_release);
        while (atomic_load_explicit(&table.turn, memory_order_acquire) != HOST)
            sched_yield();
    }
    CHECK(clFinish(queue));
    return conclude("Adding one and doubling, ten times", table.value, (2 << ROUNDS) - 2);
}
