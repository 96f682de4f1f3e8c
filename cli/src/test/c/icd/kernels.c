/* Kernel arguments and launches. */
#include "host.h"

static cl_int launch(cl_kernel kernel, size_t global, const size_t *local) {
    return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, local, NO_EVENTS);
}

static void arguments(void) {
    cl_kernel kernel = new_kernel("typedef struct { char c; long l; } pair;\n"
                                  "kernel void k(global int *restrict out, char c, pair p, float3 f, constant int *none) {\n"
                                  "    out[c] = p.c + p.l + (int)f.z + (none == 0);\n"
                                  "}");
    cl_mem out = new_buffer(8);
    struct { cl_char c; cl_long l; } pair = {10, 200};
    cl_float3 vector = {{0, 0, 3000}};
    EQUAL(clSetKernelArg(kernel, 5, 4, &pair), CL_INVALID_ARG_INDEX);
    EQUAL(clSetKernelArg(kernel, 0, 4, &out), CL_INVALID_ARG_SIZE);
    EQUAL(clSetKernelArg(kernel, 0, sizeof queue, &queue), CL_INVALID_MEM_OBJECT);
    EQUAL(clSetKernelArg(kernel, 1, 4, &pair), CL_INVALID_ARG_SIZE);
    EQUAL(clSetKernelArg(kernel, 1, 1, NULL), CL_INVALID_ARG_VALUE);
    OK(clSetKernelArg(kernel, 0, sizeof out, &out));
    OK(clSetKernelArg(kernel, 2, sizeof pair, &pair));
    OK(clSetKernelArg(kernel, 3, sizeof vector, &vector));
    OK(clSetKernelArg(kernel, 4, sizeof out, NULL));
    EQUAL(launch(kernel, 1, NULL), CL_INVALID_KERNEL_ARGS);
    char name[16];
    OK(clGetKernelArgInfo(kernel, 3, CL_KERNEL_ARG_TYPE_NAME, sizeof name, name, NULL));
    TRUE(strcmp(name, "float3") == 0);
    EQUAL(INFO(cl_bitfield, clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER), CL_KERNEL_ARG_TYPE_RESTRICT);
    EQUAL(INFO(cl_uint, clGetKernelArgInfo, kernel, 4, CL_KERNEL_ARG_ADDRESS_QUALIFIER), CL_KERNEL_ARG_ADDRESS_CONSTANT);

    /* Both launches wait, so each must have taken its own copy; and they outlive the kernel and its program. */
    cl_event gate = MADE(clCreateUserEvent(context, &error));
    for (cl_char c = 0; c < 2; c++, pair.l += 200) {
        OK(clSetKernelArg(kernel, 1, 1, &c));
        OK(clSetKernelArg(kernel, 2, sizeof pair, &pair));
        OK(clEnqueueTask(queue, kernel, 1, &gate, NULL));
    }
    OK(clReleaseKernel(kernel));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    EQUAL(read_int(out, 0), 3211);
    EQUAL(read_int(out, 1), 3411);
}

static void ranges(void) {
    cl_kernel kernel = new_kernel("kernel void k(global int *out) {\n"
                                  "    size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);\n"
                                  "    out[((z - (1ul << 40)) * 6 + y - 20) * 50 + x - 100] = x + 1000 * y + 100000 * (z >> 40);\n"
                                  "}");
    static cl_int values[2][6][50];
    cl_mem out = new_buffer(sizeof values);
    OK(clSetKernelArg(kernel, 0, sizeof out, &out));
    OK(clEnqueueNDRangeKernel(queue, kernel, 3, SIZES(100, 20, 1ul << 40), SIZES(50, 6, 2), NULL, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof values, values, NO_EVENTS));
    for (int i = 0; i < 600; i++)
        EQUAL(((cl_int *)values)[i], 100 + i % 50 + 1000 * (20 + i / 50 % 6) + 100000);
    size_t most = INFO(size_t, clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    EQUAL(clEnqueueNDRangeKernel(queue, kernel, 4, NULL, SIZES(1, 1, 1, 1), NULL, NO_EVENTS), CL_INVALID_WORK_DIMENSION);
    EQUAL(clEnqueueNDRangeKernel(queue, kernel, 1, SIZES(SIZE_MAX), SIZES(2), NULL, NO_EVENTS), CL_INVALID_GLOBAL_OFFSET);
    EQUAL(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, SIZES(most, 2), SIZES(most, 2), NO_EVENTS), CL_INVALID_WORK_GROUP_SIZE);
    EQUAL(launch(kernel, 2 * most, SIZES(2 * most)), CL_INVALID_WORK_ITEM_SIZE);
    EQUAL(launch(kernel, 10, SIZES(3)), CL_INVALID_WORK_GROUP_SIZE);
    EQUAL(launch(kernel, 0, NULL), CL_INVALID_GLOBAL_WORK_SIZE);
    EQUAL(launch(kernel, 1ul << 32, NULL), CL_INVALID_GLOBAL_WORK_SIZE);
    OK(clReleaseMemObject(out));
    EQUAL(launch(kernel, 1, NULL), CL_INVALID_MEM_OBJECT);
}

static void local_memory(void) {
    cl_kernel kernel = new_kernel("__attribute__((reqd_work_group_size(4, 1, 1)))\n"
                                  "kernel void k(global int *out, local char *a, local int *b, int last) {\n"
                                  "    local int own[4];\n"
                                  "    int i = get_local_id(0);\n"
                                  "    own[i] = i; a[i] = 10 * i; b[last - i] = 100 * i;\n"
                                  "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                                  "    out[i] = own[3 - i] + a[3 - i] + b[last - 3 + i];\n"
                                  "}");
    cl_ulong limit = INFO(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE);
    cl_mem out = new_buffer(16);
    EQUAL(clSetKernelArg(kernel, 1, 0, NULL), CL_INVALID_ARG_SIZE);
    EQUAL(clSetKernelArg(kernel, 1, 4, &out), CL_INVALID_ARG_VALUE);
    OK(clSetKernelArg(kernel, 0, sizeof out, &out));
    OK(clSetKernelArg(kernel, 1, 4, NULL));
    OK(clSetKernelArg(kernel, 2, limit - 20, NULL));
    OK(clSetKernelArg(kernel, 3, 4, &(cl_int){(cl_int)(limit - 20) / 4 - 1}));
    EQUAL(INFO(cl_ulong, clGetKernelWorkGroupInfo, kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE), limit);
    EQUAL(launch(kernel, 8, SIZES(8)), CL_INVALID_WORK_GROUP_SIZE);
    EQUAL(launch(kernel, 4, NULL), CL_INVALID_WORK_GROUP_SIZE);
    EQUAL(clEnqueueTask(queue, kernel, NO_EVENTS), CL_INVALID_WORK_GROUP_SIZE);
    OK(launch(kernel, 4, SIZES(4)));
    EQUAL(read_int(out, 0), 333);
    OK(clSetKernelArg(kernel, 2, limit - 16, NULL));
    EQUAL(launch(kernel, 4, SIZES(4)), CL_OUT_OF_RESOURCES);
    OK(clSetKernelArg(kernel, 2, SIZE_MAX, NULL));
    EQUAL(launch(kernel, 4, SIZES(4)), CL_OUT_OF_RESOURCES);
}

static void more_ready_launches_than_a_ring_holds(void) {
    cl_kernel kernel = new_kernel("kernel void k(global int *count) { atomic_inc(count); }");
    cl_command_queue loose = MADE(clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &error));
    cl_mem count = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4, &(cl_int){0}, &error));
    OK(clSetKernelArg(kernel, 0, sizeof count, &count));
    cl_event gate = MADE(clCreateUserEvent(context, &error)), first;
    OK(clEnqueueTask(loose, kernel, 1, &gate, &first));
    for (int i = 1; i < 5000; i++)
        OK(clEnqueueTask(loose, kernel, 1, &first, NULL));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(loose));
    EQUAL(read_int(count, 0), 5000);
}

static void what_cannot_be_asked_or_set(void) {
    cl_program program = new_program("kernel void k(sampler_t sampler) {}");
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = MADE(clCreateKernel(program, "k", &error));
    size_t size;
    EQUAL(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, 0, NULL, &size), CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
    EQUAL(clSetKernelArg(kernel, 0, sizeof queue, &queue), CL_INVALID_SAMPLER);
}

int main(void) {
    open_platform();
    arguments();
    what_cannot_be_asked_or_set();
    ranges();
    local_memory();
    more_ready_launches_than_a_ring_holds();
    return failures != 0;
}
