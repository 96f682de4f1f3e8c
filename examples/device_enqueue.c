/* Device enqueue: a quicksort in which each partition launches the sorting of its two sides.
 *
 *   cc examples/device_enqueue.c -o device_enqueue -lOpenCL && bin/heterodyne run -- ./device_enqueue
 */
#include "example.h"

enum { COUNT = 200 };

static const char *SOURCE =
    "void sort_range(global int *a, int low, int high) {\n"
    "    int pivot = a[high], split = low;\n"
    "    for (int i = low; i <= high; i++) {\n"
    "        int value = a[i];\n"
    "        if (value <= pivot) { a[i] = a[split]; a[split++] = value; }\n"
    "    }\n"
    "    queue_t q = get_default_queue();\n"
    "    if (low < split - 2)\n"
    "        enqueue_kernel(q, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ sort_range(a, low, split - 2); });\n"
    "    if (split < high)\n"
    "        enqueue_kernel(q, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ sort_range(a, split, high); });\n"
    "}\n"
    "kernel void sort(global int *a, int count) { sort_range(a, 0, count - 1); }\n";

int main(void) {
    cl_int values[COUNT], count = COUNT, in_place = 0;
    for (int i = 0; i < COUNT; i++)
        values[i] = i * 77 % COUNT;
    set_up(SOURCE);
    cl_queue_properties properties[] = {
        CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT, 0};
    cl_command_queue device_queue = clCreateCommandQueueWithProperties(context, device, properties, &status);
    CHECK(status);
    cl_kernel kernel = kernel_on("sort", values);
    CHECK(clSetKernelArg(kernel, 1, sizeof count, &count));
    start(kernel, 1);
    CHECK(clFinish(queue));
    CHECK(clReleaseCommandQueue(device_queue));
    for (int i = 0; i < COUNT; i++)
        in_place += values[i] == i;
    return conclude("Values in their places", in_place, COUNT);
}
