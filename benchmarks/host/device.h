/* The first device of the first OpenCL platform, and programs built for it. */
#ifndef DEVICE_H
#define DEVICE_H

#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdbool.h>

typedef struct {
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
} Device;

/* Ends the process unless the named call succeeded. */
void check(cl_int status, const char *call);

Device open_device(void);
void close_device(Device *device);

/* OpenCL C, or a binary of the platform's own. */
typedef struct {
    const char *bytes;
    size_t size;
    bool binary;
    const char *options;
} Code;

/* Ends the process, with the build log, if the code does not build. */
cl_program build_program(const Device *device, Code code, const char *name);
cl_kernel create_kernel(cl_program program, const char *name);

/* The default device queue, as large as the device allows. */
cl_command_queue open_device_queue(const Device *device);

#endif
