/*
 * host source|binary|allocate FILE
 * Runs the file's kernel k(global int *) on four work-items, and prints the ints or the call that failed.
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(cl_int status, const char *call) {
    if (status != CL_SUCCESS) {
        printf("%s: %d\n", call, status);
        exit(3);
    }
}

int main(int argc, char **argv) {
    static char text[1 << 20];
    FILE *file = argc == 3 ? fopen(argv[2], "rb") : NULL;
    if (!file)
        return 2;
    size_t length = fread(text, 1, sizeof text, file);
    const char *source = text;
    const unsigned char *binary = (unsigned char *)text;

    cl_platform_id platform;
    cl_device_id device;
    cl_int status;
    check(clGetPlatformIDs(1, &platform, NULL), "platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "device");
    /* Many programs do this, and libjsig answers it with a warning. */
    signal(SIGPIPE, SIG_IGN);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    if (strcmp(argv[1], "allocate") == 0) {
        clCreateBuffer(context, CL_MEM_READ_WRITE, (size_t)1 << 50, NULL, &status);
        check(status, "allocate");
    }
    cl_program program = strcmp(argv[1], "binary") == 0
                             ? clCreateProgramWithBinary(context, 1, &device, &length, &binary, NULL, &status)
                             : clCreateProgramWithSource(context, 1, &source, &length, &status);
    check(status, "create");
    status = clBuildProgram(program, 1, &device, "", NULL, NULL);
    if (status != CL_SUCCESS) {
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL);
        puts(text);
    }
    check(status, "build");

    cl_int values[4] = {0};
    size_t items = 4;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, &status);
    cl_kernel kernel = clCreateKernel(program, "k", &status);
    check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer), "argument");
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL), "launch");
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL), "read");
    printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
    return 0;
}
