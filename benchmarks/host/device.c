#include "device.h"

#include <err.h>
#include <stdlib.h>

#include "data.h"

void check(cl_int status, const char *call) {
    if (status != CL_SUCCESS)
        errx(EXIT_FAILURE, "%s gave OpenCL error %d", call, status);
}

Device open_device(void) {
    Device device;
    cl_platform_id platform;
    cl_int status;
    check(clGetPlatformIDs(1, &platform, NULL), "clGetPlatformIDs");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device.id, NULL), "clGetDeviceIDs");
    device.context = clCreateContext(NULL, 1, &device.id, NULL, NULL, &status);
    check(status, "clCreateContext");
    device.queue = clCreateCommandQueue(device.context, device.id, 0, &status);
    check(status, "clCreateCommandQueue");
    return device;
}

void close_device(Device *device) {
    check(clReleaseCommandQueue(device->queue), "clReleaseCommandQueue");
    check(clReleaseContext(device->context), "clReleaseContext");
}

static const char *build_log(const Device *device, cl_program program) {
    size_t bytes;
    check(clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes), "clGetProgramBuildInfo");
    char *log = zeroed(bytes + 1, 1);
    check(clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, bytes, log, NULL), "clGetProgramBuildInfo");
    return log;
}

cl_kernel build_kernel(const Device *device, Code code, const char *name) {
    cl_int status;
    const unsigned char *binary = (const unsigned char *)code.bytes;
    cl_program program =
        code.binary ? clCreateProgramWithBinary(device->context, 1, &device->id, &code.size, &binary, NULL, &status)
                    : clCreateProgramWithSource(device->context, 1, &code.bytes, &code.size, &status);
    check(status, code.binary ? "clCreateProgramWithBinary" : "clCreateProgramWithSource");
    status = clBuildProgram(program, 1, &device->id, "", NULL, NULL);
    if (status != CL_SUCCESS)
        errx(EXIT_FAILURE, "%s does not build (OpenCL error %d):\n%s", name, status, build_log(device, program));
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check(status, "clCreateKernel");
    check(clReleaseProgram(program), "clReleaseProgram");
    return kernel;
}
