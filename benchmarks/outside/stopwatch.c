/* Preloaded into any OpenCL program with one thread, it times the builds and the launches. docs/benchmarks.md gives
 * the method. STOPWATCH_FILE gets a line for each kernel, and then "BUILD_MS LAUNCH_MS BOTH_MS LAUNCHES". */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

enum { MOST_KERNELS = 1024 };

typedef struct {
    cl_program program;
    char name[128];
    double time;
    long launches;
} Tally;

static Tally tallies[MOST_KERNELS];
static size_t tally_count;
static double build_time;

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

/* Libraries make a new kernel object for each launch, so a kernel is known by its program and name. */
static Tally *tally_of(cl_kernel kernel) {
    Tally *next = &tallies[tally_count], *tally = tallies;
    if (tally_count == MOST_KERNELS)
        abort();
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof next->program, &next->program, NULL);
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof next->name, next->name, NULL);
    while (tally->program != next->program || strcmp(tally->name, next->name) != 0)
        tally++;
    tally_count += tally == next;
    return tally;
}

/* The programs ask for a GPU, which the peers do not have. */
cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *ids, cl_uint *count) {
    (void)type;
    return REAL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_DEFAULT, room, ids, count);
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type,
                                   void(CL_CALLBACK *notify)(const char *, const void *, size_t, void *), void *data,
                                   cl_int *status) {
    (void)type;
    return REAL(clCreateContextFromType)(properties, CL_DEVICE_TYPE_DEFAULT, notify, data, status);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data) {
    double start = milliseconds();
    cl_int status = REAL(clBuildProgram)(program, count, devices, options, notify, data);
    build_time += milliseconds() - start;
    return status;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *global, const size_t *local, cl_uint count, const cl_event *waits,
                              cl_event *event) {
    __typeof__(&clEnqueueNDRangeKernel) launch = REAL(clEnqueueNDRangeKernel);
    Tally *tally = tally_of(kernel);
    clFinish(queue);
    double start = milliseconds();
    cl_int status = launch(queue, kernel, dimensions, offset, global, local, count, waits, event);
    clFinish(queue);
    tally->time += milliseconds() - start;
    tally->launches++;
    if (status != CL_SUCCESS) {
        fprintf(stderr, "stopwatch: %s was not launched: error %d\n", tally->name, status);
        _Exit(EXIT_FAILURE);
    }
    return status;
}

__attribute__((destructor)) static void report(void) {
    Tally sum = {0};
    FILE *file = tally_count ? fopen(getenv("STOPWATCH_FILE"), "w") : NULL;
    if (!file)
        return;
    for (const Tally *tally = tallies; tally < tallies + tally_count; tally++) {
        fprintf(file, "%s %.3f %ld\n", tally->name, tally->time, tally->launches);
        sum.time += tally->time;
        sum.launches += tally->launches;
    }
    fprintf(file, "%.3f %.3f %.3f %ld\n", build_time, sum.time, build_time + sum.time, sum.launches);
    fclose(file);
}
