/* Cases whose output, memory or platform the Java side arranges or inspects. The argument names one. */
#include "host.h"

#include <semaphore.h>
#include <sys/mman.h>
#include <unistd.h>

static void printing(void) {
    open_platform();
    cl_kernel kernel = new_kernel("kernel void k(int n) { printf(\"kernel %d\\n\", n); }");
    for (cl_int n = 1; n <= 2; n++) {
        printf("host %d\n", n);
        OK(clSetKernelArg(kernel, 0, sizeof n, &n));
        OK(clEnqueueTask(queue, kernel, NO_EVENTS));
        OK(clFinish(queue));
    }
    /* Whatever is still buffered is lost. */
    _exit(failures != 0);
}

/* It runs in a heap too small for anything to be kept of each round. */
static void churn(void) {
    open_platform();
    cl_kernel kernel = new_kernel("kernel void k(global int *count, global int *unused) { ++*count; }");
    cl_mem count = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4, &(cl_int){0}, &error));
    OK(clSetKernelArg(kernel, 0, sizeof count, &count));
    for (int i = 1; i <= 300000 && !failures; i++) {
        cl_mem brief = new_buffer(64);
        cl_event event;
        OK(clSetKernelArg(kernel, 1, sizeof brief, &brief));
        OK(clEnqueueTask(queue, kernel, 0, NULL, &event));
        OK(clReleaseMemObject(brief));
        if (i % 1000 == 0)
            OK(clWaitForEvents(1, &event));
        OK(clReleaseEvent(event));
    }
    EQUAL(read_int(count, 0), 300000);
}

static sem_t told;

static void CL_CALLBACK note_error(const char *message, const void *detail, size_t size, void *data) {
    TRUE(*message && !detail && !size && data == &told);
    sem_post(&told);
}

static void aborting(void) {
    sem_init(&told, 0, 0);
    open_platform();
    context = MADE(clCreateContext(NULL, 1, &device, note_error, &told, &error));
    queue = MADE(clCreateCommandQueue(context, device, 0, &error));
    cl_kernel kernel = new_kernel("kernel void k(global int *p) { if (++*p % 2) __builtin_trap(); }");
    cl_mem count = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4, &(cl_int){0}, &error));
    OK(clSetKernelArg(kernel, 0, sizeof count, &count));
    cl_event events[4];
    for (int i = 0; i < 4; i++)
        OK(clEnqueueTask(queue, kernel, 0, NULL, &events[i]));
    EQUAL(read_int(count, 0), 4);
    for (int i = 0; i < 4; i++)
        EQUAL(STATUS_OF(events[i]), i % 2 ? CL_COMPLETE : CL_OUT_OF_RESOURCES);
    sem_wait(&told);
    sem_wait(&told);
}

static void two_devices(void) {
    open_platform();
    cl_device_id both[2];
    OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, both, NULL));
    EQUAL(INFO(cl_device_type, clGetDeviceInfo, both[1], CL_DEVICE_TYPE), CL_DEVICE_TYPE_ACCELERATOR);
    REFUSED(clCreateCommandQueue(context, both[1], 0, &error), CL_INVALID_DEVICE);
    context = MADE(clCreateContext(NULL, 2, both, NULL, NULL, &error));
    queue = MADE(clCreateCommandQueue(context, both[0], 0, &error));
    cl_command_queue second = MADE(clCreateCommandQueue(context, both[1], 0, &error));
    cl_program program = new_program("kernel void k(global int *p) { *p = *p * 10 + DIGIT; }");
    OK(clBuildProgram(program, 1, &both[0], "-DDIGIT=1", NULL, NULL));
    cl_kernel kernel = MADE(clCreateKernel(program, "k", &error));
    EQUAL(clEnqueueTask(second, kernel, NO_EVENTS), CL_INVALID_PROGRAM_EXECUTABLE);
    OK(clReleaseKernel(kernel));
    OK(clBuildProgram(program, 1, &both[1], "-DDIGIT=2", NULL, NULL));
    kernel = MADE(clCreateKernel(program, "k", &error));
    cl_mem number = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4, &(cl_int){0}, &error));
    OK(clSetKernelArg(kernel, 0, sizeof number, &number));
    cl_event first;
    OK(clEnqueueTask(second, kernel, 0, NULL, &first));
    OK(clEnqueueTask(queue, kernel, 1, &first, NULL));
    EQUAL(read_int(number, 0), 21);
}

/* Idle lanes may read past a buffer of ours, and the same kernel must not do so in the host's memory. */
static void beside_unmapped_pages(void) {
    enum { PAGE = 4096, WORDS = PAGE / sizeof(cl_int) };
    char *pages = mmap(NULL, 3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    OK(mprotect(pages + PAGE, PAGE, PROT_READ | PROT_WRITE));
    for (int i = 0; i < (int)WORDS; i++)
        ((cl_int *)(pages + PAGE))[i] = i;
    open_platform();
    cl_kernel kernel = new_kernel("kernel void k(global int *in, global int *out) {"
                                  "int i = get_global_id(0); if (i >= 3 && i < 1027) out[i] = in[i - 3]; }");
    for (int adopted = 0; adopted < 2; adopted++) {
        cl_mem_flags flags = adopted ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR;
        cl_mem in = MADE(clCreateBuffer(context, flags, PAGE, pages + PAGE, &error)), out = new_buffer(2 * PAGE);
        OK(clSetKernelArg(kernel, 0, sizeof in, &in));
        OK(clSetKernelArg(kernel, 1, sizeof out, &out));
        OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(2 * WORDS), SIZES(64), NO_EVENTS));
        EQUAL(read_int(out, 4), 1);
        EQUAL(read_int(out, WORDS + 2), WORDS - 1);
    }
}

int main(int count, char **arguments) {
    CASE(printing);
    CASE(churn);
    CASE(aborting);
    CASE(beside_unmapped_pages);
    CASE(two_devices);
    return 2;
}
