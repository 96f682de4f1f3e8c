/* Device enqueue. The kernels are in enqueue.cl, and the error codes are those of OpenCL C 2.0, section 6.13.17. */
#include "host.h"

#define ON_DEVICE (CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
#define AS_DEFAULT (ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_PROFILING_ENABLE)
#define QUEUE_WITH(...) \
    clCreateCommandQueueWithProperties(context, device, (const cl_queue_properties[]){__VA_ARGS__, 0}, &error)
#define DEVICE_UINT(name) INFO(cl_uint, clGetDeviceInfo, device, name)

static cl_program program;
static cl_int out[4096];
static cl_event last;

static void build(const char *options) {
    static char source[1 << 16], path[] = __FILE__ "l", all_options[100];
    FILE *file = fopen(path, "r");
    TRUE(fread(source, 1, sizeof source - 1, file) > 0);
    fclose(file);
    program = new_program(source);
    snprintf(all_options, sizeof all_options, "-cl-std=CL2.0 %s", options);
    if (clBuildProgram(program, 0, NULL, all_options, NULL, NULL) != CL_SUCCESS) {
        fprintf(stderr, "%s\n", log_of(program));
        exit(4);
    }
}

/* Runs one work-item, and returns the status of its event. */
static cl_int run_with(const char *name, cl_int n, cl_command_queue other) {
    memset(out, 0, sizeof out);
    cl_kernel kernel = MADE(clCreateKernel(program, name, &error));
    cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof out, out, &error));
    OK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    OK(clSetKernelArg(kernel, 1, sizeof n, &n));
    if (other) {
        EQUAL(clSetKernelArg(kernel, 2, sizeof queue, &queue), CL_INVALID_DEVICE_QUEUE);
        EQUAL(clSetKernelArg(kernel, 2, 4, &other), CL_INVALID_ARG_SIZE);
        OK(clSetKernelArg(kernel, 2, sizeof other, &other));
    }
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(1), NULL, 0, NULL, &last));
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof out, out, NO_EVENTS));
    OK(clReleaseMemObject(buffer));
    OK(clReleaseKernel(kernel));
    return STATUS_OF(last);
}

static cl_int run(const char *name, cl_int n) { return run_with(name, n, NULL); }

static void queues(void) {
    open_platform();
    cl_uint most = DEVICE_UINT(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE);
    REFUSED(QUEUE_WITH(CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE), CL_INVALID_VALUE);
    REFUSED(QUEUE_WITH(CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE_DEFAULT), CL_INVALID_VALUE);
    REFUSED(QUEUE_WITH(CL_QUEUE_SIZE, 4096), CL_INVALID_VALUE);
    REFUSED(QUEUE_WITH(CL_QUEUE_PROPERTIES, ON_DEVICE, CL_QUEUE_SIZE, most + 1), CL_INVALID_VALUE);
    cl_command_queue sized = MADE(QUEUE_WITH(CL_QUEUE_SIZE, most, CL_QUEUE_PROPERTIES, ON_DEVICE));
    EQUAL(INFO(cl_uint, clGetCommandQueueInfo, sized, CL_QUEUE_SIZE), most);
    EQUAL(clFinish(sized), CL_INVALID_COMMAND_QUEUE);
    EQUAL(clEnqueueMarkerWithWaitList(sized, NO_EVENTS), CL_INVALID_COMMAND_QUEUE);
    cl_command_queue first = MADE(QUEUE_WITH(CL_QUEUE_PROPERTIES, AS_DEFAULT));
    EQUAL(MADE(QUEUE_WITH(CL_QUEUE_PROPERTIES, AS_DEFAULT)), first);
    EQUAL(INFO(cl_uint, clGetCommandQueueInfo, first, CL_QUEUE_REFERENCE_COUNT), 2);
    EQUAL(INFO(cl_uint, clGetCommandQueueInfo, first, CL_QUEUE_SIZE),
          DEVICE_UINT(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE));
    OK(clReleaseCommandQueue(first));
    OK(clReleaseCommandQueue(first));
    EQUAL(clReleaseCommandQueue(first), CL_INVALID_COMMAND_QUEUE);
}

static void check_arguments(void) {
    OK(run("direct", 6));
    EQUAL(out[0], 42);
    OK(run("captures", 7));
    for (int i = 0; i < 80; i++) EQUAL(out[i], 7 * i + 1);
    EQUAL(out[100], 7 + 1 + 7 + 7 + 21);
    EQUAL(out[4095], 6);
    OK(run("locals", 7));
    for (int i = 0; i < 28; i++) EQUAL(out[i], 6 - i % 7 + i / 7 * 100);
    OK(run("ranges", 37));
    const int expected[] = {0, 37, 20, 60, 37 * 18, 20 * 7 / 2, 60 * (24 + 43 + 62) / 2};
    for (int i = 0; i < 7; i++) EQUAL(out[i], expected[i]);
    EQUAL(out[7], INFO(size_t, clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE));
    TRUE(out[8] >= 1 && out[8] <= out[7]);
    EQUAL(out[9] * out[10], 6);
    EQUAL(out[11], out[12]);
}

static void check_handles(void) {
    cl_int pixels[] = {100, 200, 300}, plain[2] = {0}, *found[2] = {plain};
    cl_image_format format = {CL_R, CL_SIGNED_INT32};
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 3, .image_height = 1};
    cl_mem image = MADE(clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, pixels, &error));
    cl_sampler sampler = MADE(clCreateSampler(context, 0, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &error));
    cl_mem pipe = MADE(clCreatePipe(context, 0, sizeof(cl_int), 10, NULL, &error));
    cl_kernel kernel = MADE(clCreateKernel(program, "handles", &error));
    OK(clSetKernelArgSVMPointer(kernel, 0, found));
    OK(clSetKernelArg(kernel, 1, sizeof image, &image));
    OK(clSetKernelArg(kernel, 2, sizeof sampler, &sampler));
    OK(clSetKernelArg(kernel, 3, sizeof pipe, &pipe));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(1), NULL, NO_EVENTS));
    OK(clFinish(queue));
    TRUE(plain[0] == 113 && plain[1] == 313 && found[1] == plain);
}

static void check_order(void) {
    OK(run("events", 0));
    EQUAL(out[0], 1234);
    EQUAL(out[1], 5);
    cl_ulong times[4];
    memcpy(times, out + 8, sizeof times);
    TRUE(times[0] > 0 && times[1] > times[0] && times[2] > 0 && times[3] >= times[2]);
    cl_ulong end = INFO(cl_ulong, clGetEventProfilingInfo, last, CL_PROFILING_COMMAND_END);
    TRUE(INFO(cl_ulong, clGetEventProfilingInfo, last, CL_PROFILING_COMMAND_START) <= end);
    TRUE(INFO(cl_ulong, clGetEventProfilingInfo, last, CL_PROFILING_COMMAND_COMPLETE) - end >= times[1]);
}

static void children_with(const char *options) {
    open_platform();
    queue = MADE(QUEUE_WITH(CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE));
    build(options);
    cl_command_queue other = MADE(QUEUE_WITH(CL_QUEUE_PROPERTIES, ON_DEVICE));
    OK(run_with("other_queue", 9, other));
    TRUE(out[0] == 9 && out[1] == 0 && out[2] == -101 && out[3] == 0);
    /* Far too small for a level of the tree. */
    MADE(QUEUE_WITH(CL_QUEUE_PROPERTIES, AS_DEFAULT, CL_QUEUE_SIZE, 16384));
    OK(run_with("other_queue", 9, other));
    TRUE(out[0] == 9 && out[1] == 0 && out[2] == 0 && out[3] == 1);
    check_arguments();
    check_order();
    check_handles();
    OK(run("tree", 11));
    TRUE(out[0] == 4095 && out[1] == 0);
    OK(run("chain", 3000));
    EQUAL(out[0], 3000);
    OK(run("uneven", 5));
    TRUE(out[0] == 0 && out[1] == 5);
    OK(run("prints", 4));
}

static void children(void) { children_with(""); }

static void unoptimised(void) { children_with("-cl-opt-disable"); }

/* Both objects have a block of the same name, and only the second has -g. */
static void linked(void) {
    open_platform();
    MADE(QUEUE_WITH(CL_QUEUE_PROPERTIES, AS_DEFAULT));
    const char *source = "static int spawn(global int *p) {"
                         "    enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ p[0] = N; });"
                         "    return enqueue_kernel(get_default_queue(), 0, ndrange_1D(1, 9999), ^{}); }"
                         "\n#if N == 1\n int other(global int *p);"
                         "kernel void k(global int *out, int n) { out[2] = spawn(out); out[3] = other(out + 1); }"
                         "\n#else\n int other(global int *p) { return spawn(p); } \n#endif\n";
    cl_program objects[] = {new_program(source), new_program(source)};
    OK(clCompileProgram(objects[0], 0, NULL, "-cl-std=CL3.0 -DN=1", 0, NULL, NULL, NULL, NULL));
    OK(clCompileProgram(objects[1], 0, NULL, "-cl-std=CL2.0 -DN=2 -g", 0, NULL, NULL, NULL, NULL));
    program = MADE(clLinkProgram(context, 0, NULL, "", 2, objects, NULL, NULL, &error));
    OK(run("k", 0));
    TRUE(out[0] == 1 && out[1] == 2 && out[2] == -101 && out[3] == -160);
}

static void refusals(void) {
    open_platform();
    MADE(QUEUE_WITH(CL_QUEUE_PROPERTIES, AS_DEFAULT, CL_QUEUE_SIZE, 16384));
    const int causes[] = {-102, -160, -57, -57, -51, -5, -57, -100, -161, -160};
    int events = DEVICE_UINT(CL_DEVICE_MAX_ON_DEVICE_EVENTS);
    for (int detailed = 0; detailed < 2; detailed++) {
        build(detailed ? "-g -cl-uniform-work-group-size" : "");
        OK(run("refusals", events + 3));
        for (int i = 0; i < 10; i++) EQUAL(out[i], detailed ? causes[i] : -101);
        TRUE(out[10] == events && out[11] == 1);
        TRUE(out[12] > 100 && out[13] == out[12]);
    }
    OK(run("uneven", 5));
    TRUE(out[0] == -160 && out[1] == 0);
    OK(run("recycles_events", 3 * events));
    TRUE(out[0] == 3 * events && out[1] == 0);
}

static void fan(void) {
    open_platform();
    MADE(QUEUE_WITH(CL_QUEUE_PROPERTIES, AS_DEFAULT, CL_QUEUE_SIZE, 96 * 2000));
    build("");
    OK(run("fan", 4096));
    int ran = 0;
    for (int i = 0; i < 4096; i++) {
        TRUE(i % 3 ? out[i] == i || out[i] == -101 : out[i] == 0);
        ran += out[i] > 0;
    }
    /* A request takes 80 bytes, and these capture 12. */
    EQUAL(ran, 2000);
}

static void misuse(void) {
    open_platform();
    MADE(QUEUE_WITH(CL_QUEUE_PROPERTIES, AS_DEFAULT));
    build("");
    TRUE(run("never_set", 0) < 0 && out[0] == 0);
    TRUE(run("set_to_error", 0) < 0 && out[0] == 0);
    TRUE(run("child_traps", 0) < 0);
    OK(run("bad_events", 4096));
    OK(run("chain", 10));
    EQUAL(out[0], 10);
}

int main(int count, char **arguments) {
    CASE(queues);
    CASE(children);
    CASE(unoptimised);
    CASE(linked);
    CASE(refusals);
    CASE(fan);
    CASE(misuse);
    return 2;
}
