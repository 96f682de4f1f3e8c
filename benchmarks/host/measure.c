#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "data.h"
#include "verify.h"

typedef struct {
    const Job *job;
    const char *name;
    cl_command_queue queue;
    /* In the order of their launches. */
    cl_kernel kernels[2];
    unsigned kernel_count;
    cl_mem buffers[MAX_ARGUMENTS];
    /* The host's copy of each output. */
    void *staging[MAX_ARGUMENTS];
} Launcher;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

static void upload(const Launcher *launcher, unsigned index, const void *contents) {
    size_t bytes = launcher->job->arguments[index].bytes;
    check(clEnqueueWriteBuffer(launcher->queue, launcher->buffers[index], CL_TRUE, 0, bytes, contents, 0, NULL, NULL),
          "clEnqueueWriteBuffer");
}

static void allocate(Launcher *launcher, cl_context context, unsigned index) {
    const Argument *argument = &launcher->job->arguments[index];
    if (argument->role == BY_VALUE || argument->role == LOCAL_MEMORY || argument->role == POINTER)
        return;
    cl_int status;
    cl_mem_flags flags = argument->role == INPUT ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE;
    launcher->buffers[index] = argument->role == PIPE
                                   ? clCreatePipe(context, 0, argument->bytes, argument->packets, NULL, &status)
                                   : clCreateBuffer(context, flags, argument->bytes, NULL, &status);
    check(status, argument->role == PIPE ? "clCreatePipe" : "clCreateBuffer");
    if (argument->role == INPUT)
        upload(launcher, index, argument->contents);
    else if (argument->role == OUTPUT)
        launcher->staging[index] = zeroed(argument->bytes, 1);
}

static void bind(const Launcher *launcher, cl_kernel kernel, unsigned index) {
    const Argument *argument = &launcher->job->arguments[index];
    if (argument->role == POINTER)
        check(clSetKernelArgSVMPointer(kernel, index, argument->contents), "clSetKernelArgSVMPointer");
    else if (launcher->buffers[index] != NULL)
        check(clSetKernelArg(kernel, index, sizeof(cl_mem), &launcher->buffers[index]), "clSetKernelArg");
    else
        check(clSetKernelArg(kernel, index, argument->bytes, argument->contents), "clSetKernelArg");
}

/* All ones is a NaN, so a launch that writes nothing cannot pass on the results of an earlier one. */
static void reset_outputs(const Launcher *launcher) {
    for (unsigned i = 0; i < launcher->job->argument_count; i++) {
        const Argument *output = &launcher->job->arguments[i];
        if (output->role == OUTPUT)
            upload(launcher, i, output->contents ? output->contents : memset(launcher->staging[i], 0xff, output->bytes));
    }
}

static bool outputs_are_correct(const Launcher *launcher, const char *which_launch) {
    bool correct = true;
    for (unsigned i = 0; i < launcher->job->argument_count; i++) {
        const Argument *output = &launcher->job->arguments[i];
        if (output->role != OUTPUT)
            continue;
        check(clEnqueueReadBuffer(launcher->queue, launcher->buffers[i], CL_TRUE, 0, output->bytes,
                                  launcher->staging[i], 0, NULL, NULL),
              "clEnqueueReadBuffer");
        char context[128];
        snprintf(context, sizeof context, "%s, %s launch, argument %u", launcher->name, which_launch, i);
        correct &= matches_reference(output, launcher->staging[i], context);
    }
    return correct;
}

static double timed_launch(const Launcher *launcher, bool trace) {
    const Job *job = launcher->job;
    const size_t *local = job->local[0] == ANY_GROUP ? NULL : job->local;
    double start = now();
    for (unsigned k = 0; k < launcher->kernel_count; k++)
        check(clEnqueueNDRangeKernel(launcher->queue, launcher->kernels[k], job->dimensions, NULL, job->global, local,
                                     0, NULL, NULL),
              "clEnqueueNDRangeKernel");
    check(clFinish(launcher->queue), "clFinish");
    double seconds = now() - start;
    if (trace)
        fprintf(stderr, "%s: %.3f ms\n", launcher->name, seconds * 1e3);
    return seconds;
}

Measurement measure(const Device *device, Code code, const char *name, const Job *job, LaunchRule rule) {
    Measurement result = {0};
    double start = now();
    Launcher launcher = {.job = job, .name = name, .queue = device->queue};
    cl_program program = build_program(device, code, name);
    if (job->prepares)
        launcher.kernels[launcher.kernel_count++] = create_kernel(program, "prepare");
    launcher.kernels[launcher.kernel_count++] = create_kernel(program, name);
    check(clReleaseProgram(program), "clReleaseProgram");
    result.build_seconds = now() - start;
    cl_command_queue device_queue = job->enqueues ? open_device_queue(device) : NULL;
    for (unsigned i = 0; i < job->argument_count; i++) {
        allocate(&launcher, device->context, i);
        for (unsigned k = 0; k < launcher.kernel_count; k++)
            bind(&launcher, launcher.kernels[k], i);
    }

    reset_outputs(&launcher);
    result.first_seconds = result.best_seconds = timed_launch(&launcher, rule.trace);
    result.correct = outputs_are_correct(&launcher, "first");

    /* A platform may have changed to other code by the last launch, so that one is verified too. */
    long repeats = 0;
    start = now();
    for (bool last = rule.launches == 0 && rule.seconds == 0; !last;) {
        last = ++repeats >= rule.launches && now() - start >= rule.seconds;
        if (last)
            reset_outputs(&launcher);
        result.best_seconds = fmin(result.best_seconds, timed_launch(&launcher, rule.trace));
        if (last)
            result.correct &= outputs_are_correct(&launcher, "last");
    }
    result.launches = 1 + repeats;

    for (unsigned i = 0; i < job->argument_count; i++)
        if (launcher.buffers[i] != NULL)
            check(clReleaseMemObject(launcher.buffers[i]), "clReleaseMemObject");
    for (unsigned k = 0; k < launcher.kernel_count; k++)
        check(clReleaseKernel(launcher.kernels[k]), "clReleaseKernel");
    if (device_queue != NULL)
        check(clReleaseCommandQueue(device_queue), "clReleaseCommandQueue");
    if (job->shared != NULL)
        clSVMFree(device->context, job->shared);
    return result;
}
