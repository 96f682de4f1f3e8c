/* Work-group and sub-group functions, and half in a whole program. The argument names a case. */
#include "host.h"

#include <CL/cl_ext.h>

static const char source[] =
    "#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n"
    "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
    "kernel void k(global const int *in, global long *all) {\n"
    "  T x = in[get_global_linear_id()];\n"
    "  global long *out = all + 10 * get_global_linear_id();\n"
    "  out[0] = work_group_reduce_add(x);\n"
    "  out[1] = work_group_scan_inclusive_add(x);\n"
    "  out[2] = sub_group_scan_exclusive_add(x);\n"
    "  out[3] = work_group_scan_inclusive_max(x);\n"
    "  T least = work_group_scan_exclusive_min(x);\n"
    "  out[4] = least == MOST ? 999 : (long)least;\n"
    "  out[5] = work_group_broadcast(x, get_local_size(0) - 1, get_local_size(1) - 1);\n"
    "  out[6] = work_group_any(x == 3);\n"
    "  out[7] = sub_group_all(x > 0);\n"
    "  out[8] = get_sub_group_size() + 10000 * get_max_sub_group_size();\n"
    "  out[9] = get_sub_group_local_id() + get_sub_group_id() + get_num_sub_groups();\n"
    "}\n";

enum { RESULTS = 10, MOST = 2048 };

static cl_int in[MOST];
static cl_long out[MOST][RESULTS];

static cl_kernel build(const char *text, const char *options) {
    cl_program program = new_program(text);
    if (clBuildProgram(program, 0, NULL, options, NULL, NULL) != CL_SUCCESS) {
        fprintf(stderr, "%s\n", log_of(program));
        exit(4);
    }
    return MADE(clCreateKernel(program, "k", &error));
}

static void check_group(const size_t *members, int size, int enqueued) {
    long total = 0, sum = 0, most = 0, least = 999, any = 0, all = 1;
    for (int i = 0; i < size; i++) {
        total += in[members[i]];
        any |= in[members[i]] == 3;
        all &= in[members[i]] > 0;
    }
    for (int i = 0; i < size && !failures; i++) {
        long x = in[members[i]];
        most = x > most ? x : most;
        long expected[RESULTS] = {total, sum + x, sum, most, least, in[members[size - 1]],
                                  any,   all,     size + 10000 * enqueued, i + 1};
        for (int j = 0; j < RESULTS; j++)
            EQUAL(100 * out[members[i]][j] + j, 100 * expected[j] + j);
        sum += x;
        least = x < least ? x : least;
    }
}

static void check(cl_kernel kernel, const size_t *grid, const size_t *group) {
    cl_mem input = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof in, in, &error));
    cl_mem output = new_buffer(sizeof out);
    OK(clSetKernelArg(kernel, 0, sizeof input, &input));
    OK(clSetKernelArg(kernel, 1, sizeof output, &output));
    OK(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, grid, group, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, output, CL_TRUE, 0, sizeof out, out, NO_EVENTS));
    for (size_t top = 0; top < grid[1]; top += group[1]) {
        for (size_t left = 0; left < grid[0]; left += group[0]) {
            size_t members[MOST];
            int size = 0;
            for (size_t y = top; y < top + group[1] && y < grid[1]; y++)
                for (size_t x = left; x < left + group[0] && x < grid[0]; x++)
                    members[size++] = y * grid[0] + x;
            check_group(members, size, group[0] * group[1]);
        }
    }
}

/* The values are so small that every sum is exact, even as a half. */
static void check_type(const char *options) {
    open_platform();
    for (int i = 0; i < MOST; i++)
        in[i] = i < 64 ? 1 + rand() % 2 : rand() % 4;
    cl_kernel kernel = build(source, options);
    check(kernel, SIZES(200, 1), SIZES(64, 1));
    check(kernel, SIZES(37, 30), SIZES(24, 25));
    TRUE(INFO(cl_ulong, clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE) < 2100);
}

static void uints(void) { check_type("-cl-std=CL2.0 -DT=uint -DMOST=UINT_MAX"); }
static void longs(void) { check_type("-cl-std=CL2.0 -DT=long -DMOST=LONG_MAX"); }
static void doubles(void) { check_type("-cl-std=CL2.0 -DT=double -DMOST=INFINITY"); }
static void halves(void) { check_type("-cl-std=CL3.0 -DT=half -DMOST=INFINITY"); }

static void query(void) {
    open_platform();
    cl_kernel kernel = new_kernel("kernel void k(void) {}");
    cl_int (*get)(cl_kernel, cl_device_id, cl_uint, size_t, const void *, size_t, void *, size_t *) =
        clGetExtensionFunctionAddressForPlatform(platform, "clGetKernelSubGroupInfoKHR");
    const size_t *group = SIZES(5, 3);
    EQUAL(INFO(size_t, get, kernel, device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_KHR, 16, group), 15);
    EQUAL(INFO(size_t, get, kernel, device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR, 16, group), 1);
    EQUAL(get(kernel, device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR, 12, group, 0, NULL, NULL), CL_INVALID_VALUE);
    EQUAL(get(kernel, device, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR, 8, NULL, 0, NULL, NULL), CL_INVALID_VALUE);
}

static void stray_broadcast(void) {
    open_platform();
    cl_kernel kernel = build("kernel void k(void) {\n printf(\"%d\", work_group_broadcast(1, 1)); }", "-cl-std=CL2.0");
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clFinish(queue));
}

static void half_arguments(void) {
    open_platform();
    cl_kernel kernel = new_kernel("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                                  "kernel void k(half a, half3 b) {\n"
                                  "  half3 whole, rest = fract(b / a, &whole);\n"
                                  "  printf(\"%g %v3hg %v3hg %v3hd\", a + 4096, whole, rest, isless(b, (half3)a));\n"
                                  "}");
    cl_half three = 0x4200, vector[4] = {0x3c00, 0x4780, 0xc600};
    OK(clSetKernelArg(kernel, 0, sizeof three, &three));
    OK(clSetKernelArg(kernel, 1, sizeof vector, vector));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clFinish(queue));
}

int main(int count, char **arguments) {
    CASE(uints);
    CASE(longs);
    CASE(doubles);
    CASE(halves);
    CASE(query);
    CASE(stray_broadcast);
    CASE(half_arguments);
    return 2;
}
