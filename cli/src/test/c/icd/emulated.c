/* What holds only on the emulated CPU, whose program can neither reach nor harm the emulator. */
#include "host.h"

#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>

enum { PAGE = 4096 };

static sigjmp_buf recovery;
static char message[256];

static void recover(int signal) { siglongjmp(recovery, signal); }

static int faults(volatile char *address, int write) {
    if (sigsetjmp(recovery, 1))
        return 1;
    if (write)
        *address = 1;
    else
        (void)*address;
    return 0;
}

static void CL_CALLBACK hear(const char *text, const void *data, size_t size, void *user) {
    (void)data, (void)size, (void)user;
    snprintf(message, sizeof message, "%s", text);
}

static void CL_CALLBACK built(cl_program program, void *status) {
    *(cl_int *)status = INFO(cl_build_status, clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS);
}

static void CL_CALLBACK free_all(cl_command_queue on, cl_uint count, void *pointers[], void *user) {
    (void)on, (void)user;
    for (cl_uint i = 0; i < count; i++)
        clSVMFree(context, pointers[i]);
}

static void CL_CALLBACK destroyed(cl_mem buffer, void *flag) { *(int *)flag = buffer != NULL; }

static void wild_pointers(char *edge, const char *constant) {
    cl_mem buffer = new_buffer(2 * PAGE);
    OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 8, edge - 8, NO_EVENTS));
    EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 9, edge - 8, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 1, (void *)constant, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 1, (void *)-1, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, SIZES(0, 0, 0), SIZES(0, 0, 0), SIZES(4, 2, 1), 0, 0, 8, 0,
                                  edge - 8, NO_EVENTS),
          CL_INVALID_VALUE);
    EQUAL(clEnqueueMarkerWithWaitList(queue, 0, NULL, (cl_event *)edge), CL_INVALID_VALUE);
    EQUAL(clGetDeviceInfo(device, CL_DEVICE_NAME, PAGE, edge - 1, NULL), CL_INVALID_VALUE);
    REFUSED(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, PAGE, edge - 8, &error), CL_INVALID_VALUE);
    memset(edge - 8, 'a', 8);
    REFUSED(clCreateProgramWithSource(context, 1, (const char *[]){edge - 8}, NULL, &error), CL_INVALID_VALUE);
    EQUAL(clEnqueueSVMMemcpy(queue, CL_TRUE, device, edge - 8, 8, NO_EVENTS), CL_INVALID_VALUE);
    OK(clReleaseMemObject(buffer));
}

static void unmapped_meanwhile(void) {
    cl_mem buffer = new_buffer(PAGE);
    char *page = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cl_event gate = MADE(clCreateUserEvent(context, &error));
    page[0] = 1;
    OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, PAGE, page, 1, &gate, NULL));
    OK(mprotect(page, PAGE, PROT_READ));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(queue));
    EQUAL(page[0], 1);
}

static void pages_come_and_go(void) {
    TRUE(faults((char *)device, 1));
    char *shared = clSVMAlloc(context, 0, 10, 0);
    TRUE(!faults(shared + 9, 1) && faults(shared - 1, 0) && faults(shared + PAGE, 0));
    OK(clEnqueueSVMFree(queue, 1, (void *[]){shared}, free_all, NULL, NO_EVENTS));
    OK(clFinish(queue));
    TRUE(faults(shared, 0));

    int gone = 0;
    cl_mem buffer = new_buffer(8 << 20);
    OK(clSetMemObjectDestructorCallback(buffer, destroyed, &gone));
    char *mapped = MADE(clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, 8, NO_EVENTS, &error));
    mapped[0] = 7, mapped[1] = mapped[2] = mapped[3] = 0;
    OK(clEnqueueUnmapMemObject(queue, buffer, mapped, NO_EVENTS));
    EQUAL(read_int(buffer, 0), 7);
    OK(clReleaseMemObject(buffer));
    TRUE(gone && faults(mapped, 0));
}

static void kernels_keep_to_our_pages(char *edge, const char *constant) {
    cl_int status = CL_BUILD_NONE;
    cl_program program = new_program("kernel void k(global char *p) { *p = 'k'; printf(\"kernel\\n\"); }");
    OK(clBuildProgram(program, 0, NULL, "-cl-std=CL2.0", built, &status));
    EQUAL(status, CL_BUILD_SUCCESS);
    cl_kernel kernel = MADE(clCreateKernel(program, "k", &error));
    const void *targets[] = {edge - 1, edge + 1, constant};
    for (int i = 0; i < 3; i++) {
        printf("host %d\n", i);
        OK(clSetKernelArgSVMPointer(kernel, 0, targets[i]));
        OK(clEnqueueTask(queue, kernel, NO_EVENTS));
        OK(clFinish(queue));
    }
    OK(mprotect(edge, PAGE, PROT_READ));
    TRUE(edge[-1] == 'k' && edge[1] == 0 && *(volatile const char *)constant == 'c');
}

int main(void) {
    signal(SIGSEGV, recover);
    char *edge = (char *)mmap(NULL, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PAGE;
    OK(mprotect(edge, PAGE, PROT_NONE));
    open_platform();
    wild_pointers(edge, "constant");
    unmapped_meanwhile();
    pages_come_and_go();
    kernels_keep_to_our_pages(edge, "constant");
    cl_context listening = MADE(clCreateContext(NULL, 1, &device, hear, NULL, &error));
    clSVMFree(listening, edge);
    OK(clFinish(queue));
    TRUE(strstr(message, "cannot free SVM pointer"));
    return failures != 0;
}
