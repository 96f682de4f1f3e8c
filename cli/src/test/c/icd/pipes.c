/* Pipes. The argument names a case. */
#include "host.h"

static const char source[] =
    "#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n"
    "#define ID get_global_id(0)\n"
    "typedef struct { int value; char tail[7]; } Odd;\n"
    "#define WRITER(name) kernel void name(write_only pipe Odd p, global int *out, int n)\n"
    "#define READER(name) kernel void name(read_only pipe Odd p, global int *out, int n)\n"
    "Odd make(int value) { Odd odd = {value}; odd.tail[6] = value; return odd; }\n"
    "void count(global int *out, Odd odd) { atomic_add(out + odd.value, odd.tail[6] == (char)odd.value ? 1 : 99); }\n"
    "WRITER(write_plain) { Odd odd = make(ID); out[ID] = write_pipe(p, &odd) == 0; }\n"
    "READER(read_plain) { Odd odd; if (read_pipe(p, &odd) == 0) count(out, odd); }\n"
    "WRITER(write_retrying) { Odd odd = make(ID); while (write_pipe(p, &odd)) {} }\n"
    "READER(read_retrying) { Odd odd; while (read_pipe(p, &odd)) {} count(out, odd); }\n"
    "WRITER(reserve_retrying) { reserve_id_t r; do r = reserve_write_pipe(p, 1); while (!is_valid_reserve_id(r));"
    "  Odd odd = make(ID); write_pipe(p, r, 0, &odd); commit_write_pipe(p, r); }\n"
    "WRITER(write_runs) { int length = 1 + ID % n; reserve_id_t r = reserve_write_pipe(p, length); out[ID] = 0;"
    "  if (!is_valid_reserve_id(r)) return;"
    "  for (int i = length - 1; i >= 0; i--) { Odd odd = make(i); out[ID] += write_pipe(p, r, i, &odd) == 0; }"
    "  commit_write_pipe(p, r); }\n"
    "READER(read_in_order) { Odd odd; for (int i = 0; read_pipe(p, &odd) == 0; i++) out[i] = odd.value; }\n"
    "WRITER(write_groups) { reserve_id_t r = work_group_reserve_write_pipe(p, get_local_size(0)); Odd odd = make(ID);"
    "  if (is_valid_reserve_id(r)) { write_pipe(p, r, get_local_id(0), &odd); work_group_commit_write_pipe(p, r); } }\n"
    "READER(read_groups) { reserve_id_t r = sub_group_reserve_read_pipe(p, get_sub_group_size()); Odd odd;"
    "  if (is_valid_reserve_id(r)) { read_pipe(p, r, get_sub_group_local_id(), &odd); count(out, odd);"
    "    sub_group_commit_read_pipe(p, r); } }\n"
    "READER(query) { out[0] = get_pipe_num_packets(p); out[1] = get_pipe_max_packets(p); }\n"
    "#line 100\n"
    "WRITER(misuse) { Odd odd = make(5); reserve_id_t none = reserve_write_pipe(p, 1000), r = reserve_write_pipe(p, 1);\n"
    "  out[0] = write_pipe(p, none, 0, &odd);\n"
    "  out[1] = write_pipe(p, r, 1, &odd);\n"
    "  out[2] = write_pipe(p, r, 0, &odd); commit_write_pipe(p, r);\n"
    "  commit_write_pipe(p, r);\n"
    "  out[3] = is_valid_reserve_id(CLK_NULL_RESERVE_ID) + is_valid_reserve_id(reserve_write_pipe(p, 0)); }\n"
    "kernel void narrow(write_only pipe char p, global int *out, int n) { char c = 1; *out = write_pipe(p, &c); }\n"
    "WRITER(abandon) { Odd odd = make(7); write_pipe(p, reserve_write_pipe(p, 1), 0, &odd); write_pipe(p, &odd); }\n";

enum { PACKET = 12, MOST = 4096 };

static cl_program program;

static void build(void) {
    open_platform();
    program = new_program(source);
    if (clBuildProgram(program, 0, NULL, "-cl-std=CL2.0 -cl-kernel-arg-info", NULL, NULL) != CL_SUCCESS) {
        fprintf(stderr, "%s\n", log_of(program));
        exit(4);
    }
}

static cl_mem new_pipe(cl_uint capacity) { return MADE(clCreatePipe(context, 0, PACKET, capacity, NULL, &error)); }

/* Returns the kernel's output, which starts as zeros. */
static cl_mem start(cl_command_queue on, const char *name, cl_mem pipe, size_t items, size_t group, cl_int n) {
    static cl_int zeros[MOST];
    cl_mem out = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof zeros, zeros, &error));
    cl_kernel kernel = MADE(clCreateKernel(program, name, &error));
    OK(clSetKernelArg(kernel, 0, sizeof pipe, &pipe));
    OK(clSetKernelArg(kernel, 1, sizeof out, &out));
    OK(clSetKernelArg(kernel, 2, sizeof n, &n));
    OK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &items, &group, NO_EVENTS));
    OK(clFlush(on));
    return out;
}

static const cl_int *run(const char *name, cl_mem pipe, size_t items, size_t group, cl_int n) {
    cl_int *out = malloc(MOST * sizeof *out);
    cl_mem buffer = start(queue, name, pipe, items, group, n);
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, MOST * sizeof *out, out, NO_EVENTS));
    return out;
}

static int sum(const cl_int *values) {
    int total = 0;
    for (int i = 0; i < MOST; i++)
        total += values[i];
    return total;
}

static void expect_each_once(const cl_int *counts, int items) {
    for (int i = 0; i < MOST && !failures; i++)
        EQUAL(counts[i], i < items);
}

static void objects(void) {
    build();
    REFUSED(clCreatePipe(context, 0, 0, 1, NULL, &error), CL_INVALID_PIPE_SIZE);
    REFUSED(clCreatePipe(context, 0, 1, 0, NULL, &error), CL_INVALID_PIPE_SIZE);
    cl_uint widest = INFO(cl_uint, clGetDeviceInfo, device, CL_DEVICE_PIPE_MAX_PACKET_SIZE);
    REFUSED(clCreatePipe(context, 0, widest + 1, 1, NULL, &error), CL_INVALID_PIPE_SIZE);
    REFUSED(clCreatePipe(context, 0, widest, UINT32_MAX, NULL, &error), CL_MEM_OBJECT_ALLOCATION_FAILURE);
    REFUSED(clCreatePipe(context, CL_MEM_READ_ONLY, 1, 1, NULL, &error), CL_INVALID_VALUE);
    cl_mem pipe = new_pipe(5), buffer = new_buffer(4);
    EQUAL(INFO(cl_uint, clGetPipeInfo, pipe, CL_PIPE_PACKET_SIZE), PACKET);
    EQUAL(INFO(cl_uint, clGetPipeInfo, pipe, CL_PIPE_MAX_PACKETS), 5);
    EQUAL(INFO(cl_mem_object_type, clGetMemObjectInfo, pipe, CL_MEM_TYPE), CL_MEM_OBJECT_PIPE);
    EQUAL(clGetPipeInfo(buffer, CL_PIPE_MAX_PACKETS, 0, NULL, NULL), CL_INVALID_MEM_OBJECT);
    EQUAL(clEnqueueReadBuffer(queue, pipe, CL_TRUE, 0, 4, &widest, NO_EVENTS), CL_INVALID_MEM_OBJECT);
    cl_kernel kernel = MADE(clCreateKernel(program, "query", &error));
    EQUAL(clSetKernelArg(kernel, 0, sizeof buffer, &buffer), CL_INVALID_MEM_OBJECT);
    EQUAL(clSetKernelArg(kernel, 1, sizeof pipe, &pipe), CL_INVALID_MEM_OBJECT);
    EQUAL(INFO(cl_ulong, clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER), CL_KERNEL_ARG_TYPE_PIPE);
    EQUAL(INFO(cl_uint, clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_ACCESS_QUALIFIER), CL_KERNEL_ARG_ACCESS_READ_ONLY);
    OK(clReleaseMemObject(pipe));
}

static void transfers(void) {
    build();
    cl_mem pipe = new_pipe(1000);
    /* Each round overfills it and then drains it, and the later ones wrap round. */
    for (int round = 0; round < 3; round++) {
        const cl_int *written = run("write_plain", pipe, 1280, 64, 0);
        EQUAL(sum(written), 1000);
        const cl_int *answers = run("query", pipe, 1, 1, 0);
        TRUE(answers[0] == 1000 && answers[1] == 1000);
        EQUAL(memcmp(run("read_plain", pipe, 1280, 64, 0), written, MOST * sizeof *written), 0);
        EQUAL(run("query", pipe, 1, 1, 0)[0], 0);
    }
    run("write_groups", pipe, 990, 100, 0);
    expect_each_once(run("read_groups", pipe, 1100, 55, 0), 990);

    /* A reservation fails only if it does not fit, and its packets stay together and in order. */
    const cl_int *lengths = run("write_runs", pipe, 512, 64, 37);
    int packets = sum(lengths);
    TRUE(packets <= 1000);
    for (int i = 0; i < 512; i++)
        TRUE(lengths[i] == 1 + i % 37 || (lengths[i] == 0 && packets + 1 + i % 37 > 1000));
    EQUAL(run("query", pipe, 1, 1, 0)[0], packets);
    const cl_int *order = run("read_in_order", pipe, 1, 1, 0);
    for (int i = 1; i < packets; i++)
        TRUE(order[i] == 0 || order[i] == order[i - 1] + 1);
}

/* The pipe is smaller than a vector of work-items, so both ends keep waiting for each other. */
static void concurrent(void) {
    build();
    cl_command_queue other = MADE(clCreateCommandQueue(context, device, 0, &error));
    cl_mem pipe = new_pipe(7);
    const char *writers[] = {"write_retrying", "reserve_retrying"};
    for (int i = 0; i < 2; i++) {
        start(other, writers[i], pipe, 256, 64, 0);
        expect_each_once(run("read_retrying", pipe, 256, 32, 0), 256);
        OK(clFinish(other));
    }
}

static void misuse(void) {
    build();
    cl_mem pipe = new_pipe(4);
    const cl_int *results = run("misuse", pipe, 1, 1, 0);
    TRUE(results[0] < 0 && results[1] < 0 && results[2] == 0 && results[3] == 0);
    TRUE(run("narrow", pipe, 1, 1, 0)[0] < 0);
    run("abandon", pipe, 1, 1, 0);
    const cl_int *counts = run("read_retrying", pipe, 3, 1, 0);
    TRUE(counts[5] == 1 && counts[7] == 2);
    EQUAL(sum(run("write_plain", pipe, 8, 8, 0)), 4);
}

int main(int count, char **arguments) {
    CASE(objects);
    CASE(transfers);
    CASE(concurrent);
    CASE(misuse);
    return 2;
}
