/* Platform, device, context and queue: queries, handles and lifetimes. */
#include "host.h"

#include <CL/cl_icd.h>

static void queries(void) {
    char text[256];
    size_t size;
    OK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof text, text, &size));
    TRUE(strcmp(text, "Heterodyne") == 0);
    EQUAL(size, sizeof "Heterodyne");
    EQUAL(clGetPlatformInfo(platform, CL_PLATFORM_NAME, size - 1, text, NULL), CL_INVALID_VALUE);
    OK(clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof text, text, NULL));
    TRUE(strncmp(text, "OpenCL 2.0 ", 11) == 0);
    EQUAL(INFO(cl_device_type, clGetDeviceInfo, device, CL_DEVICE_TYPE), CL_DEVICE_TYPE_GPU);
    for (cl_device_info name = CL_DEVICE_TYPE; name <= CL_DEVICE_IL_VERSION; name++)
        OK(clGetDeviceInfo(device, name, 0, NULL, &size));
    EQUAL(clGetDeviceInfo(device, CL_DEVICE_MAX_NUM_SUB_GROUPS, 0, NULL, &size), CL_INVALID_VALUE);
    cl_uint count = 9;
    EQUAL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 0, NULL, &count), CL_DEVICE_NOT_FOUND);
    EQUAL(count, 0);
    EQUAL(clGetDeviceIDs(platform, 1 << 20, 0, NULL, &count), CL_INVALID_DEVICE_TYPE);
}

static void every_slot_is_filled(void) {
    void **table = *(void ***)platform;
    for (size_t slot = 0; slot < sizeof(cl_icd_dispatch) / sizeof(void *); slot++)
        TRUE(table[slot] != NULL);
    REFUSED(clCreateBufferWithProperties(context, NULL, 0, 4, NULL, &error), CL_INVALID_OPERATION);
    EQUAL(clGetHostTimer(device, &(cl_ulong){0}), CL_INVALID_OPERATION);
}

static void context_properties(void) {
    cl_context_properties own = (cl_context_properties)platform;
    cl_context_properties twice[] = {CL_CONTEXT_PLATFORM, own, CL_CONTEXT_PLATFORM, own, 0};
    REFUSED(clCreateContext(twice, 1, &device, NULL, NULL, &error), CL_INVALID_PROPERTY);
    REFUSED(clCreateContext(NULL, 1, &device, NULL, &error, &error), CL_INVALID_VALUE);
    cl_context other = MADE(clCreateContextFromType(twice + 2, CL_DEVICE_TYPE_GPU, NULL, NULL, &error));
    cl_context_properties back[3];
    OK(clGetContextInfo(other, CL_CONTEXT_PROPERTIES, sizeof back, back, NULL));
    EQUAL(memcmp(back, twice + 2, sizeof back), 0);
    cl_mem foreign = MADE(clCreateBuffer(other, 0, 4, NULL, &error));
    EQUAL(clEnqueueReadBuffer(queue, foreign, CL_TRUE, 0, 4, back, NO_EVENTS), CL_INVALID_CONTEXT);
}

static void stale_and_mistyped_handles(void) {
    cl_mem buffer = new_buffer(4);
    EQUAL(clRetainKernel((cl_kernel)buffer), CL_INVALID_KERNEL);
    EQUAL(clFinish((cl_command_queue)context), CL_INVALID_COMMAND_QUEUE);
    OK(clReleaseMemObject(buffer));
    for (int i = 0; i < 1000; i++)
        TRUE(new_buffer(4) != buffer);
    EQUAL(clReleaseMemObject(buffer), CL_INVALID_MEM_OBJECT);
    EQUAL(clEnqueueUnmapMemObject(queue, (cl_mem)&buffer, &buffer, NO_EVENTS), CL_INVALID_MEM_OBJECT);
}

static void children_keep_parents(void) {
    cl_context brief = MADE(clCreateContext(NULL, 1, &device, NULL, NULL, &error));
    cl_queue_properties profiled[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
    cl_command_queue child = MADE(clCreateCommandQueueWithProperties(brief, device, profiled, &error));
    EQUAL(INFO(cl_bitfield, clGetCommandQueueInfo, child, CL_QUEUE_PROPERTIES), CL_QUEUE_PROFILING_ENABLE);
    OK(clReleaseContext(brief));
    EQUAL(clReleaseContext(brief), CL_INVALID_CONTEXT);
    EQUAL(INFO(cl_uint, clGetContextInfo, brief, CL_CONTEXT_NUM_DEVICES), 1);
    OK(clReleaseCommandQueue(child));
    EQUAL(clRetainContext(brief), CL_INVALID_CONTEXT);
}

int main(void) {
    open_platform();
    queries();
    every_slot_is_filled();
    context_properties();
    stale_and_mistyped_handles();
    children_keep_parents();
    return failures != 0;
}
