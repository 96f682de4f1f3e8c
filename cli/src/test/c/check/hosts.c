/* "hosts wrong CASE" has a fault that only its OpenCL calls show. "hosts right" runs the correct twin of each. */
#include <signal.h>

#include "../icd/host.h"

enum { ITEMS = 8, BYTES = ITEMS * sizeof(cl_int) };

static const char SOURCE[] = "#define ID get_global_id(0)\n"
                             "kernel void put(global int *a) { a[ID] = 1; }\n"
                             "kernel void copy(global int *a, global int *b) { a[ID] = b[ID]; }\n"
                             "kernel void follow(global int *global *a) { *a[0] = 1; }\n";

static int wrong;
static cl_program program;
static cl_command_queue other;
static cl_int values[ITEMS];

static cl_kernel kernel_of(const char *name, cl_mem first, cl_mem second) {
    cl_kernel kernel = MADE(clCreateKernel(program, name, &error));
    if (first)
        OK(clSetKernelArg(kernel, 0, sizeof first, &first));
    if (second)
        OK(clSetKernelArg(kernel, 1, sizeof second, &second));
    return kernel;
}

static void launch(cl_command_queue on, cl_kernel kernel, size_t items, cl_event *after, cl_event *done) {
    OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &items, NULL, after != NULL, after, done));
    OK(clReleaseKernel(kernel));
}

static void put(cl_command_queue on, cl_mem buffer, cl_event *after, cl_event *done) {
    launch(on, kernel_of("put", buffer, NULL), ITEMS, after, done);
}

/* Reads all of a buffer in a kernel. */
static void use(cl_command_queue on, cl_mem buffer) {
    cl_mem sink = new_buffer(BYTES);
    launch(on, kernel_of("copy", sink, buffer), ITEMS, NULL, NULL);
    OK(clReleaseMemObject(sink));
}

static void two_queues(cl_mem buffer) {
    cl_event first;
    put(queue, buffer, NULL, &first);
    put(other, buffer, wrong ? NULL : &first, NULL);
    OK(clReleaseEvent(first));
}

static void finish_orders(cl_mem buffer) {
    put(queue, buffer, NULL, NULL);
    OK(wrong ? clFlush(queue) : clFinish(queue));
    put(other, buffer, NULL, NULL);
}

static void polling_orders(cl_mem buffer) {
    cl_event first;
    put(queue, buffer, NULL, &first);
    OK(clFlush(queue));
    while (!wrong && STATUS_OF(first) != CL_COMPLETE) {}
    put(other, buffer, NULL, NULL);
    OK(clReleaseEvent(first));
}

static void out_of_order(cl_mem buffer) {
    cl_command_queue loose = MADE(clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &error));
    put(loose, buffer, NULL, NULL);
    if (!wrong)
        OK(clEnqueueBarrierWithWaitList(loose, NO_EVENTS));
    put(loose, buffer, NULL, NULL);
    OK(clFinish(loose));
    OK(clReleaseCommandQueue(loose));
}

static void host_reads_early(cl_mem buffer) {
    put(queue, buffer, NULL, NULL);
    OK(clEnqueueReadBuffer(wrong ? other : queue, buffer, CL_TRUE, 0, BYTES, values, NO_EVENTS));
}

static void still_mapped(cl_mem buffer) {
    void *view = MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, BYTES, NO_EVENTS, &error));
    if (wrong)
        put(queue, buffer, NULL, NULL);
    OK(clEnqueueUnmapMemObject(queue, buffer, view, NO_EVENTS));
    put(queue, buffer, NULL, NULL);
}

static void past_a_sub_buffer(cl_mem buffer) {
    cl_buffer_region region = {0, wrong ? BYTES / 2 : BYTES};
    cl_mem part = MADE(clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &error));
    put(queue, part, NULL, NULL);
    OK(clReleaseMemObject(part));
}

static void half_written(cl_mem buffer) {
    OK(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, wrong ? BYTES / 2 : BYTES, values, NO_EVENTS));
    use(queue, buffer);
}

static void half_filled_then_copied(cl_mem buffer) {
    cl_mem source = new_buffer(BYTES);
    OK(clEnqueueFillBuffer(queue, source, values, sizeof *values, 0, wrong ? BYTES / 2 : BYTES, NO_EVENTS));
    OK(clEnqueueCopyBuffer(queue, source, buffer, 0, 0, BYTES, NO_EVENTS));
    use(queue, buffer);
    OK(clReleaseMemObject(source));
}

static void written_through_a_map(cl_mem buffer) {
    cl_map_flags flags = wrong ? CL_MAP_READ : CL_MAP_WRITE_INVALIDATE_REGION;
    void *view = MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, 0, BYTES, NO_EVENTS, &error));
    if (!wrong)
        memset(view, 0, BYTES);
    OK(clEnqueueUnmapMemObject(queue, buffer, view, NO_EVENTS));
    use(queue, buffer);
}

static void freed_node(cl_mem buffer) {
    (void)buffer;
    cl_svm_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER;
    void **head = clSVMAlloc(context, flags, sizeof *head, 0);
    void *node = *head = clSVMAlloc(context, flags, BYTES, 0);
    cl_kernel kernel = kernel_of("follow", NULL, NULL);
    OK(clSetKernelArgSVMPointer(kernel, 0, head));
    OK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof node, &node));
    if (wrong)
        clSVMFree(context, node);
    launch(queue, kernel, 1, NULL, NULL);
    OK(clFinish(queue));
    if (!wrong)
        clSVMFree(context, node);
    clSVMFree(context, head);
}

static void bad_group_size(cl_mem buffer) {
    cl_kernel kernel = kernel_of("put", buffer, NULL);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(ITEMS), SIZES(wrong ? 1 << 20 : 4), NO_EVENTS);
    OK(clReleaseKernel(kernel));
}

static void read_past_the_end(cl_mem buffer) {
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, wrong, BYTES, values, NO_EVENTS);
}

static void leaks(cl_mem buffer) {
    if (wrong)
        OK(clRetainMemObject(buffer));
}

static void crashes(cl_mem buffer) {
    launch(queue, kernel_of("put", buffer, NULL), ITEMS + wrong, NULL, NULL);
    OK(clFinish(queue));
    if (wrong)
        raise(SIGKILL);
}

#define NAMED(function) {#function, function}

static const struct {
    const char *name;
    void (*run)(cl_mem);
} CASES[] = {
    NAMED(two_queues), NAMED(finish_orders), NAMED(polling_orders),
    NAMED(out_of_order), NAMED(host_reads_early), NAMED(still_mapped),
    NAMED(past_a_sub_buffer), NAMED(half_written), NAMED(half_filled_then_copied),
    NAMED(written_through_a_map), NAMED(freed_node), NAMED(bad_group_size),
    NAMED(read_past_the_end), NAMED(leaks), NAMED(crashes),
};

int main(int count, char **arguments) {
    wrong = strcmp(arguments[1], "wrong") == 0;
    open_platform();
    other = MADE(clCreateCommandQueue(context, device, 0, &error));
    program = new_program(SOURCE);
    OK(clBuildProgram(program, 0, NULL, "-cl-std=CL2.0", NULL, NULL));
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        if (count > 2 && strcmp(CASES[i].name, arguments[2]) != 0)
            continue;
        cl_mem buffer = new_buffer(BYTES);
        CASES[i].run(buffer);
        OK(clFinish(queue));
        OK(clFinish(other));
        OK(clReleaseMemObject(buffer));
    }
    OK(clReleaseProgram(program));
    OK(clReleaseCommandQueue(other));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
    return failures != 0;
}
