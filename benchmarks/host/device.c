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

cl_program build_program(const Device *device, Code code, const char *name) {
    cl_int status;
    const unsigned char *binary = (const unsigned char *)code.bytes;
    cl_program program =
        code.binary ? clCreateProgramWithBinary(device->context, 1, &device->id, &code.size, &binary, NULL, &status)
                    : clCreateProgramWithSource(device->context, 1, &code.bytes, &code.size, &status);
    check(status, code.binary ? "clCreateProgramWithBinary" : "clCreateProgramWithSource");
    status = clBuildProgram(program, 1, &device->id, code.options, NULL, NULL);
    if (status != CL_SUCCESS)
        errx(EXIT_FAILURE, "%s does not build (OpenCL error %d):\n%s", name, status, build_log(device, program));
    return program;
}

cl_kernel create_kernel(cl_program program, const char *name) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check(status, "clCreateKernel");
    return kernel;
}

cl_command_queue open_device_queue(const Device *device) {
    cl_uint size;
    cl_int status;
    check(clGetDeviceInfo(device->id, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, sizeof size, &size, NULL), "clGetDeviceInfo");
    cl_queue_properties properties[] = {
        CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT,
        CL_QUEUE_SIZE, size, 0};
    cl_command_queue queue = clCreateCommandQueueWithProperties(device->context, device->id, properties, &status);
    check(status, "clCreateCommandQueueWithProperties");
    return queue;
}
