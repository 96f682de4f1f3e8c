/* What the OpenCL 2.0 examples share: one device, one program, and an end to the process at any error. */
#define CL_TARGET_OPENCL_VERSION 200
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;

/* For the calls that report through a pointer. */
static cl_int status;

static inline void check_at(cl_int result, const char *file, int line) {
    if (result != CL_SUCCESS) {
        fprintf(stderr, "%s:%d: OpenCL error %d\n", file, line, result);
        exit(EXIT_FAILURE);
    }
}
#define CHECK(result) check_at(result, __FILE__, __LINE__)

static inline void set_up(const char *source) {
    cl_platform_id platform;
    CHECK(clGetPlatformIDs(1, &platform, NULL));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CHECK(status);
    queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
    CHECK(status);
    program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    CHECK(status);
    CHECK(clBuildProgram(program, 1, &device, "-cl-std=CL2.0", NULL, NULL));
}

/* A kernel whose first argument is plain host memory. */
static inline cl_kernel kernel_on(const char *name, void *data) {
    cl_kernel kernel = clCreateKernel(program, name, &status);
    CHECK(status);
    CHECK(clSetKernelArgSVMPointer(kernel, 0, data));
    return kernel;
}

/* Starts a kernel, and gives it up. */
static inline void start(cl_kernel kernel, size_t items) {
    CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
    CHECK(clFlush(queue));
    CHECK(clReleaseKernel(kernel));
}

/* Releases everything, says whether the result is right, and returns the exit status. */
static inline int conclude(const char *what, long actual, long expected) {
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    printf("%s: %ld, %s\n", what, actual, actual == expected ? "as expected" : "which is WRONG");
    return actual == expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
