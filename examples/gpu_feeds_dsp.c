/* Two devices and a pipe: the GPU finds the loud frames of a signal, and the DSPs filter them.
 *
 *   cc examples/gpu_feeds_dsp.c -o gpu_feeds_dsp -lOpenCL && bin/heterodyne run -- ./gpu_feeds_dsp
 */
#include "example.h"

enum { FRAME = 32, FRAMES = 2048, LOUD = 400 * FRAME };

#define FRAME_TYPE "enum { FRAME = 32 }; typedef struct { int number; short samples[FRAME]; } Frame;\n"

static const char *GPU_SOURCE = FRAME_TYPE
    "kernel void detect(global const short *signal, int loud, write_only pipe Frame frames) {\n"
    "    Frame frame = {get_global_id(0)};\n"
    "    int level = 0;\n"
    "    for (int i = 0; i < FRAME; i++) level += abs(frame.samples[i] = signal[frame.number * FRAME + i]);\n"
    "    if (level > loud) write_pipe(frames, &frame);\n"
    "}\n";

static const char *DSP_SOURCE = FRAME_TYPE
    "kernel void smooth(global short *smoothed, read_only pipe Frame frames) {\n"
    "    Frame frame;\n"
    "    while (read_pipe(frames, &frame) == 0)\n"
    "        for (int i = 2; i < FRAME; i++)\n"
    "            smoothed[frame.number * FRAME + i] =\n"
    "                (frame.samples[i - 2] + 2 * frame.samples[i - 1] + frame.samples[i]) >> 2;\n"
    "}\n";

static cl_device_id device_of_type(cl_device_type type) {
    cl_platform_id platform;
    cl_device_id found;
    CHECK(clGetPlatformIDs(1, &platform, NULL));
    if (clGetDeviceIDs(platform, type, 1, &found, NULL) != CL_SUCCESS) {
        fprintf(stderr, "This example needs a GPU and an accelerator: run it without --device.\n");
        exit(EXIT_FAILURE);
    }
    return found;
}

static cl_kernel build_for(cl_device_id target, const char *source, const char *name) {
    program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    CHECK(status);
    CHECK(clBuildProgram(program, 1, &target, "-cl-std=CL2.0", NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, name, &status);
    CHECK(status);
    return kernel;
}

static short *shared_samples(void) {
    short *samples = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, FRAMES * FRAME * sizeof *samples, 0);
    CHECK(samples == NULL ? CL_OUT_OF_RESOURCES : CL_SUCCESS);
    return samples;
}

static long frames_as_in_plain_c(const short *signal, const short *smoothed) {
    long right = 0;
    for (const short *in = signal, *out = smoothed; in < signal + FRAMES * FRAME; in += FRAME, out += FRAME) {
        int level = 0, same = 1;
        for (int i = 0; i < FRAME; i++)
            level += abs(in[i]);
        for (int i = 2; i < FRAME; i++)
            same &= out[i] == (level > LOUD ? (in[i - 2] + 2 * in[i - 1] + in[i]) >> 2 : 0);
        right += same;
    }
    return right;
}

int main(void) {
    cl_device_id both[] = {device_of_type(CL_DEVICE_TYPE_GPU), device = device_of_type(CL_DEVICE_TYPE_ACCELERATOR)};
    context = clCreateContext(NULL, 2, both, NULL, NULL, &status);
    CHECK(status);
    cl_command_queue gpu_queue = clCreateCommandQueueWithProperties(context, both[0], NULL, &status);
    CHECK(status);
    queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
    CHECK(status);
    cl_kernel detect = build_for(both[0], GPU_SOURCE, "detect");
    CHECK(clReleaseProgram(program));
    cl_kernel smooth = build_for(device, DSP_SOURCE, "smooth");

    short *signal = shared_samples(), *smoothed = shared_samples();
    for (int i = 0; i < FRAMES * FRAME; i++) {
        signal[i] = (rand() % 2001 - 1000) / (i / FRAME % 3 == 0 ? 1 : 8);
        smoothed[i] = 0;
    }
    cl_mem frames = clCreatePipe(context, 0, sizeof(cl_int) + FRAME * sizeof(short), FRAMES, NULL, &status);
    CHECK(status);
    CHECK(clSetKernelArgSVMPointer(detect, 0, signal));
    CHECK(clSetKernelArg(detect, 1, sizeof(cl_int), &(cl_int){LOUD}));
    CHECK(clSetKernelArg(detect, 2, sizeof frames, &frames));
    CHECK(clSetKernelArgSVMPointer(smooth, 0, smoothed));
    CHECK(clSetKernelArg(smooth, 1, sizeof frames, &frames));

    /* The DSPs work on one batch while the GPU looks through the next. */
    for (size_t first = 0, batch = FRAMES / 8; first < FRAMES; first += batch) {
        cl_event detected;
        CHECK(clEnqueueNDRangeKernel(gpu_queue, detect, 1, &first, &batch, NULL, 0, NULL, &detected));
        CHECK(clFlush(gpu_queue));
        CHECK(clEnqueueNDRangeKernel(queue, smooth, 1, NULL, &(size_t){2}, &(size_t){1}, 1, &detected, NULL));
        CHECK(clReleaseEvent(detected));
    }
    CHECK(clFinish(queue));

    long right = frames_as_in_plain_c(signal, smoothed);
    clSVMFree(context, signal);
    clSVMFree(context, smoothed);
    CHECK(clReleaseMemObject(frames));
    CHECK(clReleaseKernel(detect));
    CHECK(clReleaseKernel(smooth));
    CHECK(clReleaseCommandQueue(gpu_queue));
    return conclude("Frames that agree with plain C", right, FRAMES);
}
