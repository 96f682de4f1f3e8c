/* The least that an OpenCL program does: build one line, launch it once and read the result. Silent when right. */
#include <err.h>
#include <stdlib.h>

#include "../host/device.h"

enum { COUNT = 64 };

int main(void) {
    Device device = open_device();
    static const char source[] = "kernel void square(global int *out) { int i = get_global_id(0); out[i] = i * i; }";
    cl_program program = build_program(&device, (Code){.bytes = source, .size = sizeof source - 1}, "square");
    cl_kernel kernel = create_kernel(program, "square");
    check(clReleaseProgram(program), "clReleaseProgram");
    cl_int status, squares[COUNT];
    cl_mem buffer = clCreateBuffer(device.context, CL_MEM_WRITE_ONLY, sizeof squares, NULL, &status);
    check(status, "clCreateBuffer");
    check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer), "clSetKernelArg");
    check(clEnqueueNDRangeKernel(device.queue, kernel, 1, NULL, &(size_t){COUNT}, NULL, 0, NULL, NULL),
          "clEnqueueNDRangeKernel");
    check(clEnqueueReadBuffer(device.queue, buffer, CL_TRUE, 0, sizeof squares, squares, 0, NULL, NULL),
          "clEnqueueReadBuffer");
    for (int i = 0; i < COUNT; i++)
        if (squares[i] != i * i)
            errx(EXIT_FAILURE, "element %d is %d, expected %d", i, squares[i], i * i);
    check(clReleaseMemObject(buffer), "clReleaseMemObject");
    check(clReleaseKernel(kernel), "clReleaseKernel");
    close_device(&device);
    return EXIT_SUCCESS;
}
