/*
 * The training run for the AOT cache: an ordinary host program that builds and launches a kernel, so that the JVM
 * records the classes that such a program makes it load. The build runs it, and it is not installed.
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <jni.h>
#include <stdio.h>
#include <stdlib.h>

enum { ITEMS = 1 << 16, GROUP = 64, LAUNCHES = 20 };

/* The commonest constructs, so that the compiler's and the engine's usual paths are all taken. */
static const char *SOURCE =
    "typedef struct { float weight; int count; } Term;\n"
    "constant Term terms[2] = {{0.5f, 1}, {0.25f, 2}};\n"
    "float4 blend(float4 a, float b) { return mad(a, (float4)(b), a.wzyx); }\n"
    "kernel void train(global float *data, global int *total, local float *shared, int rounds) {\n"
    "    size_t i = get_global_id(0), j = get_local_id(0);\n"
    "    float x = data[i];\n"
    "    for (int k = 0; k < rounds + (int)(i % 3); k++)\n"
    "        x = x > 1 ? sqrt(x) : exp(x) * terms[k & 1].weight + sin(x);\n"
    "    shared[j] = blend((float4)(x, 1, 2, 3), (float)((double)x / 3)).x;\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    data[i] = fmin(shared[get_local_size(0) - 1 - j], 2);\n"
    "    if (j == 0) atomic_add(total, (int)get_group_id(0));\n"
    "    if (i == 0) printf(\"%d %f\\n\", rounds, x);\n"
    "}\n"
    "kernel void halve(global float *data) { data[get_global_id(0)] *= 0.5f; }\n";

static void check(cl_int status, int line) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "train.c:%d: OpenCL error %d\n", line, status);
        exit(1);
    }
}
#define CHECK(status) check(status, __LINE__)

static cl_program build(cl_context context, cl_device_id device) {
    cl_int status;
    cl_program program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, &status);
    CHECK(status);
    status = clBuildProgram(program, 1, &device, "", NULL, NULL);
    char log[4096] = "";
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    fputs(log, stderr);
    CHECK(status);
    return program;
}

static void launch(cl_context context, cl_command_queue queue, cl_program program) {
    static float data[ITEMS];
    cl_int status, zero = 0;
    cl_mem input = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof data, data, &status);
    CHECK(status);
    cl_mem total = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof zero, NULL, &status);
    CHECK(status);
    cl_kernel kernel = clCreateKernel(program, "train", &status);
    CHECK(status);
    CHECK(clSetKernelArg(kernel, 0, sizeof input, &input));
    CHECK(clSetKernelArg(kernel, 1, sizeof total, &total));
    CHECK(clSetKernelArg(kernel, 2, GROUP * sizeof(float), NULL));
    CHECK(clEnqueueWriteBuffer(queue, total, CL_TRUE, 0, sizeof zero, &zero, 0, NULL, NULL));
    for (int i = 0; i < LAUNCHES; i++) {
        /* One group first, as a small program would, and then enough work to bring in the later tiers. */
        size_t group = GROUP, items = i == 0 ? GROUP : i == 1 ? ITEMS : ITEMS / 16;
        cl_int rounds = i == 1 ? 256 : 4;
        cl_event done;
        cl_ulong end;
        CHECK(clSetKernelArg(kernel, 3, sizeof rounds, &rounds));
        CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, &done));
        CHECK(clWaitForEvents(1, &done));
        CHECK(clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
        CHECK(clReleaseEvent(done));
    }
    /* With no loop, a first small launch is interpreted. */
    cl_kernel simple = clCreateKernel(program, "halve", &status);
    CHECK(status);
    CHECK(clSetKernelArg(simple, 0, sizeof input, &input));
    for (size_t items = GROUP; items <= ITEMS; items *= 4)
        CHECK(clEnqueueNDRangeKernel(queue, simple, 1, NULL, &items, NULL, 0, NULL, NULL));
    CHECK(clReleaseKernel(simple));
    CHECK(clEnqueueReadBuffer(queue, input, CL_TRUE, 0, sizeof data, data, 0, NULL, NULL));
    CHECK(clFinish(queue));
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseMemObject(total));
    CHECK(clReleaseMemObject(input));
}

/* The JVM writes what it recorded only when it ends the process itself. */
static void exit_through_jvm(void) {
    jint (*list)(JavaVM **, jsize, jsize *) = dlsym(dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD), "JNI_GetCreatedJavaVMs");
    JavaVM *vm;
    JNIEnv *env;
    jsize count;
    CHECK(list(&vm, 1, &count));
    CHECK((*vm)->AttachCurrentThread(vm, (void **)&env, NULL));
    jclass system = (*env)->FindClass(env, "java/lang/System");
    (*env)->CallStaticVoidMethod(env, system, (*env)->GetStaticMethodID(env, system, "exit", "(I)V"), 0);
}

int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    cl_int status;
    char name[256];
    CHECK(clGetPlatformIDs(1, &platform, NULL));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    CHECK(status);
    cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, &status);
    CHECK(status);
    /* The second build comes from the disk cache. */
    CHECK(clReleaseProgram(build(context, device)));
    cl_program program = build(context, device);
    launch(context, queue, program);
    CHECK(clReleaseProgram(program));
    CHECK(clReleaseCommandQueue(queue));
    CHECK(clReleaseContext(context));
    exit_through_jvm();
    return 1;
}
