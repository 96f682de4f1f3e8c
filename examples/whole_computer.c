/* The whole computer on one shared allocation: the GPU agent makes a signal, the DSPs filter it, and the cube sums
 * its energy. The host, on the emulated CPU, checks the result.
 *
 *   cc -O2 examples/whole_computer.c -o whole_computer -lOpenCL
 *   bin/heterodyne profile --cpu x86 -o report -- ./whole_computer
 */
#include "example.h"

enum { SAMPLES = 4096, TAPS = 8, PARTS = 64, DEVICES = 3 };

typedef struct {
    cl_short raw[SAMPLES + TAPS], filtered[SAMPLES];
    cl_long energy[PARTS];
} Signal;

static const char *SOURCE =
    "enum { SAMPLES = 4096, TAPS = 8, PARTS = 64 };\n"
    "typedef struct { short raw[SAMPLES + TAPS], filtered[SAMPLES]; long energy[PARTS]; } Signal;\n"
    "kernel void make(global Signal *signal) {\n"
    "    int i = get_global_id(0);\n"
    "    signal->raw[i] = (i * i * 7 + i) % 201 - 100;\n"
    "}\n"
    "kernel void filter(global Signal *signal) {\n"
    "    int i = get_global_id(0), sum = 0;\n"
    "    for (int tap = 0; tap < TAPS; tap++)\n"
    "        sum += (tap + 1) * signal->raw[i + tap];\n"
    "    signal->filtered[i] = sum;\n"
    "}\n"
    "kernel void measure(global Signal *signal) {\n"
    "    int part = get_global_id(0);\n"
    "    long sum = 0;\n"
    "    for (int i = part * (SAMPLES / PARTS); i < (part + 1) * (SAMPLES / PARTS); i++)\n"
    "        sum += signal->filtered[i] * signal->filtered[i];\n"
    "    signal->energy[part] = sum;\n"
    "}\n";

/* One for each device, in the order in which the platform lists them. */
static const struct {
    const char *kernel;
    size_t items, group;
} STAGES[DEVICES] = {{"make", SAMPLES + TAPS, 8}, {"filter", SAMPLES, 256}, {"measure", PARTS, 4}};

static long expected_energy(void) {
    long energy = 0;
    for (int i = 0; i < SAMPLES; i++) {
        long sum = 0;
        for (int at = i; at < i + TAPS; at++)
            sum += (at - i + 1) * ((at * at * 7 + at) % 201 - 100);
        energy += sum * sum;
    }
    return energy;
}

int main(void) {
    cl_platform_id platform;
    cl_device_id devices[DEVICES];
    cl_uint found;
    CHECK(clGetPlatformIDs(1, &platform, NULL));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, DEVICES, devices, &found));
    if (found < DEVICES) {
        fputs("this example needs all three devices\n", stderr);
        return EXIT_FAILURE;
    }
    context = clCreateContext(NULL, DEVICES, devices, NULL, NULL, &status);
    CHECK(status);
    program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, &status);
    CHECK(status);
    CHECK(clBuildProgram(program, DEVICES, devices, "-cl-std=CL2.0", NULL, NULL));
    Signal *signal = clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof *signal, 0);

    cl_event stages[DEVICES];
    for (int i = 0; i < DEVICES; i++) {
        if (queue)
            CHECK(clReleaseCommandQueue(queue));
        queue = clCreateCommandQueueWithProperties(context, devices[i], NULL, &status);
        CHECK(status);
        cl_kernel kernel = kernel_on(STAGES[i].kernel, signal);
        CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &STAGES[i].items, &STAGES[i].group, i > 0,
                                     i > 0 ? &stages[i - 1] : NULL, &stages[i]));
        CHECK(clReleaseKernel(kernel));
    }
    long expected = expected_energy(), energy = 0;
    CHECK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, signal, sizeof *signal, 0, NULL, NULL));
    for (int part = 0; part < PARTS; part++)
        energy += signal->energy[part];
    CHECK(clEnqueueSVMUnmap(queue, signal, 0, NULL, NULL));
    CHECK(clFinish(queue));
    for (int i = 0; i < DEVICES; i++)
        CHECK(clReleaseEvent(stages[i]));
    clSVMFree(context, signal);
    return conclude("The signal's energy", energy, expected);
}
