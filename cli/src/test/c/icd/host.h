/* What the test hosts share. A host exits with 0 if every expectation held, and names the line of each that did not. */
#pragma once
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures;
static cl_int error;
static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static inline void expect_at(const char *file, int line, const char *text, long long actual, long long expected) {
    if (actual != expected) {
        fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", file, line, text, actual, expected);
        failures++;
    }
}

#define EQUAL(actual, expected) expect_at(__FILE__, __LINE__, #actual, (long long)(actual), (long long)(expected))
#define TRUE(condition) EQUAL(!!(condition), 1)
#define OK(call) EQUAL(call, CL_SUCCESS)

/* These two are for calls that return an object and were given &error. */
#define MADE(call) ({ __auto_type made = (call); OK(error); made; })
#define REFUSED(call, expected) do { TRUE((call) == NULL); EQUAL(error, expected); } while (0)

#define INFO(type, function, ...) ({ type value; OK(function(__VA_ARGS__, sizeof value, &value, NULL)); value; })
#define STATUS_OF(event) INFO(cl_int, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS)
#define SIZES(...) ((const size_t[]){__VA_ARGS__})
#define NO_EVENTS 0, NULL, NULL

/* In a main(count, arguments), runs the function if the argument names it. */
#define CASE(name) if (count == 2 && strcmp(arguments[1], #name) == 0) return name(), failures != 0

static inline void open_platform(void) {
    if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS) {
        fputs("no platform\n", stderr);
        exit(3);
    }
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL));
    context = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    queue = MADE(clCreateCommandQueue(context, device, 0, &error));
}

static inline cl_mem new_buffer(size_t size) { return MADE(clCreateBuffer(context, 0, size, NULL, &error)); }

static inline cl_program new_program(const char *source) {
    return MADE(clCreateProgramWithSource(context, 1, &source, NULL, &error));
}

static inline const char *log_of(cl_program program) {
    static char log[1 << 16];
    OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
    return log;
}

/* The source's kernel "k", which alone keeps its program alive. */
static inline cl_kernel new_kernel_with(const char *source, const char *options) {
    cl_program program = new_program(source);
    if (clBuildProgram(program, 0, NULL, options, NULL, NULL) != CL_SUCCESS) {
        fprintf(stderr, "%s\n", log_of(program));
        exit(4);
    }
    cl_kernel kernel = MADE(clCreateKernel(program, "k", &error));
    OK(clReleaseProgram(program));
    return kernel;
}

static inline cl_kernel new_kernel(const char *source) { return new_kernel_with(source, "-cl-kernel-arg-info"); }

static inline cl_int read_int(cl_mem buffer, size_t index) {
    cl_int value = -1;
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, index * sizeof value, sizeof value, &value, NO_EVENTS));
    return value;
}
