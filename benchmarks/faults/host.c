/* Runs the kernels of one file of faults, each on fresh buffers. faults.h describes their arguments. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../host/device.h"

enum { ITEMS = 8, GROUP = 4, BUFFERS = 4 };

static void launch(const Device *device, cl_kernel kernel) {
    static cl_int zeros[ITEMS], rising[ITEMS] = {0, 1, 2, 3, 4, 5, 6, 7};
    static const cl_mem_flags FLAGS[BUFFERS] = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY, CL_MEM_READ_WRITE};
    cl_int *contents[BUFFERS] = {zeros, rising, zeros, NULL}, status, count = ITEMS;
    cl_mem buffers[BUFFERS];
    for (int i = 0; i < BUFFERS; i++) {
        cl_mem_flags flags = FLAGS[i] | (contents[i] ? CL_MEM_COPY_HOST_PTR : 0);
        buffers[i] = clCreateBuffer(device->context, flags, sizeof zeros, contents[i], &status);
        check(status, "clCreateBuffer");
        check(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]), "clSetKernelArg");
    }
    check(clSetKernelArg(kernel, BUFFERS, GROUP * sizeof(cl_int), NULL), "clSetKernelArg");
    check(clSetKernelArg(kernel, BUFFERS + 1, sizeof count, &count), "clSetKernelArg");
    check(clSetKernelArg(kernel, BUFFERS + 2, sizeof(cl_mem), NULL), "clSetKernelArg");
    size_t items = ITEMS, group = GROUP;
    check(clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL), "clEnqueueNDRangeKernel");
    check(clFinish(device->queue), "clFinish");
    for (int i = 0; i < BUFFERS; i++)
        check(clReleaseMemObject(buffers[i]), "clReleaseMemObject");
}

int main(int argc, char **argv) {
    if (argc < 4)
        errx(2, "usage: faults FILE BUILD-OPTIONS KERNEL...");
    char *source;
    if (asprintf(&source, "#include \"%s\"\n", argv[1]) < 0)
        err(EXIT_FAILURE, "asprintf");
    Device device = open_device();
    cl_command_queue device_queue = strstr(argv[2], "CL2.0") ? open_device_queue(&device) : NULL;
    cl_program program = build_program(&device, (Code){source, strlen(source), false, argv[2]}, argv[1]);
    for (int i = 3; i < argc; i++) {
        cl_kernel kernel = create_kernel(program, argv[i]);
        launch(&device, kernel);
        check(clReleaseKernel(kernel), "clReleaseKernel");
    }
    check(clReleaseProgram(program), "clReleaseProgram");
    if (device_queue)
        check(clReleaseCommandQueue(device_queue), "clReleaseCommandQueue");
    close_device(&device);
    free(source);
}
