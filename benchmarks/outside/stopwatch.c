/* Preloaded into any OpenCL program with one thread, it times the builds and the launches. docs/benchmarks.md gives
 * the method. STOPWATCH_FILE gets a line for each kernel, and then "BUILD_MS ALL_MS WARM_MS LAUNCHES". */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

enum { MOST_KERNELS = 1024, MOST_ARGUMENTS = 64 };

typedef struct {
    cl_program program;
    char name[128];
    cl_mem buffers[MOST_ARGUMENTS];
    double all, warm;
    long launches;
} Tally;

static Tally tallies[MOST_KERNELS];
static size_t tally_count;
static void *created_buffers;
static double build_time;

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static int by_address(const void *one, const void *other) { return (one > other) - (one < other); }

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

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host, cl_int *status) {
    cl_mem buffer = REAL(clCreateBuffer)(context, flags, bytes, host, status);
    tsearch(buffer, &created_buffers, by_address);
    return buffer;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t bytes, const void *value) {
    cl_mem buffer = value && bytes == sizeof buffer ? *(const cl_mem *)value : NULL;
    if (index < MOST_ARGUMENTS)
        tally_of(kernel)->buffers[index] = tfind(buffer, &created_buffers, by_address) ? buffer : NULL;
    return REAL(clSetKernelArg)(kernel, index, bytes, value);
}

/* Saves each buffer that has no copy yet, and puts back each that has. */
static void save_or_restore(cl_command_queue queue, const cl_mem *buffers, void **copies) {
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        size_t bytes;
        if (!buffers[i] || clGetMemObjectInfo(buffers[i], CL_MEM_SIZE, sizeof bytes, &bytes, NULL) != CL_SUCCESS)
            continue;
        if (copies[i]) {
            clEnqueueWriteBuffer(queue, buffers[i], CL_TRUE, 0, bytes, copies[i], 0, NULL, NULL);
            free(copies[i]);
        } else {
            clEnqueueReadBuffer(queue, buffers[i], CL_TRUE, 0, bytes, copies[i] = malloc(bytes), 0, NULL, NULL);
        }
    }
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                              const size_t *global, const size_t *local, cl_uint count, const cl_event *waits,
                              cl_event *event) {
    __typeof__(&clEnqueueNDRangeKernel) launch = REAL(clEnqueueNDRangeKernel);
    Tally *tally = tally_of(kernel);
    void *copies[MOST_ARGUMENTS] = {0};
    int first = tally->launches++ == 0;
    clFinish(queue);
    if (first)
        save_or_restore(queue, tally->buffers, copies);
    double start = milliseconds();
    cl_int status = launch(queue, kernel, dimensions, offset, global, local, count, waits, event);
    clFinish(queue);
    double time = milliseconds() - start;
    tally->all += time;
    if (first) {
        save_or_restore(queue, tally->buffers, copies);
        start = milliseconds();
        launch(queue, kernel, dimensions, offset, global, local, 0, NULL, NULL);
        clFinish(queue);
        time = milliseconds() - start;
    }
    tally->warm += time;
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
        fprintf(file, "%s %.3f %.3f %ld\n", tally->name, tally->all, tally->warm, tally->launches);
        sum.all += tally->all;
        sum.warm += tally->warm;
        sum.launches += tally->launches;
    }
    fprintf(file, "%.3f %.3f %.3f %ld\n", build_time, sum.all, sum.warm, sum.launches);
    fclose(file);
}
