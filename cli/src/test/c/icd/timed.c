/* Prints the event times of a copy and of a launch behind it, and is then killed. */
#include "../../../../../examples/example.h"
#include <signal.h>

static void print_times(cl_event event) {
    static const cl_profiling_info names[] = {CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_START,
                                              CL_PROFILING_COMMAND_END};
    for (int i = 0; i < 3; i++) {
        cl_ulong time;
        CHECK(clGetEventProfilingInfo(event, names[i], sizeof time, &time, NULL));
        printf("%lu%c", (unsigned long)time, i < 2 ? ' ' : '\n');
    }
}

int main(void) {
    static int values[4000];
    const cl_queue_properties timed[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    const size_t items = 4000;
    cl_event copy, launch;
    set_up("kernel void twice(global int *a) { a[get_global_id(0)] *= 2; }");
    queue = clCreateCommandQueueWithProperties(context, device, timed, &status);
    cl_mem buffer = clCreateBuffer(context, 0, sizeof values, NULL, &status);
    cl_kernel kernel = clCreateKernel(program, "twice", &status);
    CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    CHECK(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof values, values, 0, NULL, &copy));
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, &launch));
    CHECK(clFinish(queue));
    print_times(copy);
    print_times(launch);
    fflush(stdout);
    raise(SIGKILL);
}
