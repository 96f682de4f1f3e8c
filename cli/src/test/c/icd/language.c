/* What OpenCL C 2.0 adds to the language, in whole programs. The argument names a case. */
#include "host.h"

#define TWO "-cl-std=CL2.0"

static cl_mem set_new_buffer(cl_kernel kernel, size_t size) {
    cl_mem buffer = new_buffer(size);
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    return buffer;
}

static cl_int launch(cl_kernel kernel, size_t global, size_t local) {
    return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, NO_EVENTS);
}

/* Neighbouring work-items have pointers into different spaces, which pass through memory. */
static void spaces_with(const char *options) {
    enum { ITEMS = 64 };
    cl_kernel kernel = new_kernel_with(
        "typedef struct { int values[4]; } table;\n"
        "static int pick(const table *t, int i) { return t->values[i]; }\n"
        "kernel void k(global int *out, table t) {\n"
        "  local int near[16];\n"
        "  int own, id = get_global_id(0);\n"
        "  int *all[4] = {out + id, near + id % 16, &own, 0}, *p = all[id % 4];\n"
        "  if (p) *p = pick(&t, id % 4);\n"
        "  out[id] = (to_global(p) ? *to_global(p) : 0) + (to_local(p) ? 10 * *to_local(p) : 0)\n"
        "      + (to_private(p) ? 100 * *to_private(p) : 0) + (p ? 1000 * get_fence(p) : 0);\n"
        "}\n",
        options);
    cl_mem out = set_new_buffer(kernel, ITEMS * sizeof(cl_int));
    OK(clSetKernelArg(kernel, 1, 4 * sizeof(cl_int), (cl_int[]){5, 6, 7, 8}));
    OK(launch(kernel, ITEMS, 16));
    for (int i = 0; i < ITEMS; i++) EQUAL(read_int(out, i), ((int[]){2005, 1060, 2700, 0})[i % 4]);
}

static void spaces(void) {
    spaces_with(TWO);
    spaces_with(TWO " -cl-opt-disable");
}

static void stray_pointers(void) {
    cl_kernel kernel = new_kernel_with(
        "kernel void k(global int *out, int which) {\n"
        "  local int near[4];\n"
        "  int *p = which ? (int *)near : (int *)out, *maybe = which ? 0 : p;\n"
        "  p[which + 3] = 1;\n"
        "  out[0] = 7 + *(volatile int *)maybe;\n"
        "}\n",
        TWO " -cl-opt-disable");
    cl_mem out = set_new_buffer(kernel, 4 * sizeof(cl_int));
    OK(clSetKernelArg(kernel, 1, sizeof(cl_int), &(cl_int){1}));
    OK(launch(kernel, 1, 1));
    EQUAL(read_int(out, 0), 7);
}

/* A lock guards plain memory, and both counts must come out whole. */
static void locks(void) {
    enum { ITEMS = 4096 };
    cl_kernel kernel = new_kernel_with(
        "global atomic_flag lock = ATOMIC_FLAG_INIT;\n"
        "global atomic_int arrived = ATOMIC_VAR_INIT(5);\n"
        "global int guarded;\n"
        "kernel void k(global int *out) {\n"
        "  while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire)) {}\n"
        "  out[0] = ++guarded;\n"
        "  out[1] = atomic_fetch_add(&arrived, 2);\n"
        "  atomic_flag_clear_explicit(&lock, memory_order_release);\n"
        "}\n",
        TWO);
    cl_mem out = set_new_buffer(kernel, 2 * sizeof(cl_int));
    OK(launch(kernel, ITEMS, 32));
    EQUAL(read_int(out, 0), ITEMS);
    EQUAL(read_int(out, 1), 5 + 2 * (ITEMS - 1));
}

static void variables(void) {
    cl_program program = new_program(
        "global int table[100] = {1, 2, 3};\n"
        "int *global cursor = table + 1;\n"
        "static int calls(void) { static int count = 40; return ++count; }\n"
        "kernel void advance(global int *out) { *cursor++ += calls(); }\n"
        "kernel void report(global int *out) { out[0] = table[1], out[1] = *cursor, out[2] = calls(); }\n");
    /* A new build starts afresh. */
    for (int build = 0; build < 2; build++) {
        OK(clBuildProgram(program, 0, NULL, TWO, NULL, NULL));
        EQUAL(INFO(size_t, clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE), 412);
        cl_kernel advance = MADE(clCreateKernel(program, "advance", &error));
        cl_kernel report = MADE(clCreateKernel(program, "report", &error));
        set_new_buffer(advance, 1);
        cl_mem out = set_new_buffer(report, 3 * sizeof(cl_int));
        OK(launch(advance, 1, 1));
        OK(launch(report, 1, 1));
        EQUAL(read_int(out, 0), 43);
        EQUAL(read_int(out, 1), 3);
        EQUAL(read_int(out, 2), 42);
        OK(clReleaseKernel(advance));
        OK(clReleaseKernel(report));
    }
}

static size_t size_at(size_t id, size_t global, size_t local) { return id < global / local * local ? local : global % local; }

static void uneven_groups(void) {
    enum { WIDTH = 37, HEIGHT = 7, GROUP_WIDTH = 16, GROUP_HEIGHT = 3 };
    const char *source =
        "kernel void k(global int4 *out) {\n"
        "  local atomic_int present;\n"
        "  if (get_local_linear_id() == 0) atomic_init(&present, 0);\n"
        "  work_group_barrier(CLK_LOCAL_MEM_FENCE);\n"
        "  atomic_fetch_add_explicit(&present, 1, memory_order_relaxed, memory_scope_work_group);\n"
        "  work_group_barrier(CLK_LOCAL_MEM_FENCE);\n"
        "  out[get_global_linear_id()] = (int4)(atomic_load(&present), get_local_linear_id(),\n"
        "      100 * get_local_size(0) + get_local_size(1), get_enqueued_local_size(0) + get_enqueued_local_size(3));\n"
        "}\n";
    cl_kernel kernel = new_kernel_with(source, TWO);
    static cl_int out[HEIGHT][WIDTH][4];
    cl_mem buffer = set_new_buffer(kernel, sizeof out);
    OK(clEnqueueNDRangeKernel(
        queue, kernel, 2, SIZES(5, 9), SIZES(WIDTH, HEIGHT), SIZES(GROUP_WIDTH, GROUP_HEIGHT), NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof out, out, NO_EVENTS));
    for (size_t y = 0; y < HEIGHT; y++) {
        for (size_t x = 0; x < WIDTH && !failures; x++) {
            size_t width = size_at(x, WIDTH, GROUP_WIDTH), height = size_at(y, HEIGHT, GROUP_HEIGHT);
            EQUAL(out[y][x][0], width * height);
            EQUAL(out[y][x][1], y % GROUP_HEIGHT * width + x % GROUP_WIDTH);
            EQUAL(out[y][x][2], 100 * width + height);
            EQUAL(out[y][x][3], GROUP_WIDTH + 1);
        }
    }
    EQUAL(launch(new_kernel_with("kernel void k(void) {}", ""), 10, 4), CL_INVALID_WORK_GROUP_SIZE);
    EQUAL(launch(new_kernel_with("kernel void k(void) {}", TWO " -cl-uniform-work-group-size"), 10, 4),
          CL_INVALID_WORK_GROUP_SIZE);
}

static void trailing_zeros(void) {
    cl_kernel kernel = new_kernel_with(
        "kernel void k(global int *out) {\n"
        "  ulong x = 1UL << 4 * get_global_id(0);\n"
        "  out[get_global_id(0)] = ctz((char)x) | ctz((ushort)x) << 8 | ctz((int)x) << 16 | ctz((ulong2)x).y << 24;\n"
        "}\n",
        TWO);
    cl_mem out = set_new_buffer(kernel, 16 * sizeof(cl_int));
    OK(launch(kernel, 16, 16));
    for (int n = 0; n < 64; n += 4) {
        EQUAL(read_int(out, n / 4), (n < 8 ? n : 8) | (n < 16 ? n : 16) << 8 | (n < 32 ? n : 32) << 16 | n << 24);
    }
}

static void all_right(void) {
    spaces();
    locks();
    variables();
    uneven_groups();
    trailing_zeros();
}

int main(int count, char **arguments) {
    open_platform();
    CASE(all_right);
    CASE(stray_pointers);
    return 2;
}
