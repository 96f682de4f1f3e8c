/* Kernels that wait for each other, and so end only if they run at the same time. */
#include "host.h"

enum { KERNELS = 12 };

/* Each waits for its turn. The result shows whether its thread has inherited the host's flush-to-zero. */
static const char *const relay = "kernel void k(volatile global int *state, int turn, float tiny) {\n"
                                 "    if (get_global_id(0) == 0) {\n"
                                 "        while (atomic_add(state, 0) != turn) {}\n"
                                 "        atomic_add(state + 1, as_int(tiny * 0.5f));\n"
                                 "        atomic_inc(state);\n"
                                 "    }\n"
                                 "}\n";

static void run_relay(cl_command_queue *queues, int last_first) {
    cl_kernel kernel = new_kernel(relay);
    cl_mem state = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 8, (int[]){0, 0}, &error));
    OK(clSetKernelArg(kernel, 0, sizeof state, &state));
    OK(clSetKernelArg(kernel, 2, sizeof(float), &(int){2}));
    for (int i = 0; i < KERNELS; i++) {
        OK(clSetKernelArg(kernel, 1, sizeof(int), &(int){last_first ? KERNELS - 1 - i : i}));
        OK(clEnqueueNDRangeKernel(queues[i], kernel, 1, NULL, SIZES(256), SIZES(16), NO_EVENTS));
    }
    for (int i = 0; i < KERNELS; i++)
        OK(clFinish(queues[i]));
    EQUAL(read_int(state, 0), KERNELS);
    EQUAL(read_int(state, 1), KERNELS);
}

static void separate_queues(void) {
    open_platform();
    cl_command_queue queues[KERNELS];
    for (int i = 0; i < KERNELS; i++)
        queues[i] = MADE(clCreateCommandQueue(context, device, 0, &error));
    run_relay(queues, 0);
    run_relay(queues, 1);
}

static void one_queue(void) {
    open_platform();
#ifdef __x86_64__
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#endif
    cl_command_queue queues[KERNELS];
    queues[0] = MADE(clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &error));
    for (int i = 1; i < KERNELS; i++)
        queues[i] = queues[0];
    run_relay(queues, 1);
    run_relay(queues, 0);
    OK(clReleaseCommandQueue(queues[0]));
}

/* A wait that counts its rounds must not keep the host's calls from running meanwhile. */
static void counted_wait(void) {
    open_platform();
    cl_kernel kernel = new_kernel_with("kernel void k(global atomic_int *state, int rounds) {\n"
                                       "    for (int i = 0; i < rounds; i++) {\n"
                                       "        if (atomic_load(state)) { atomic_store(state + 2, 1); return; }\n"
                                       "        if (i == 100000000) atomic_store(state + 1, 1);\n"
                                       "    }\n"
                                       "}\n",
                                       "-cl-std=CL2.0");
    volatile int *state = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS, 12, 0);
    state[0] = state[1] = state[2] = 0;
    OK(clSetKernelArgSVMPointer(kernel, 0, (void *)state));
    OK(clSetKernelArg(kernel, 1, sizeof(int), &(int){2000000000}));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    while (!state[1]) {
    }
    /* Enough garbage for a collection. */
    static char text[8 << 20];
    memset(text, ' ', sizeof text - 1);
    for (int i = 0; i < 4; i++)
        OK(clReleaseProgram(new_program(text)));
    state[0] = 1;
    OK(clFinish(queue));
    EQUAL(state[2], 1);
}

int main(int count, char **arguments) {
    CASE(separate_queues);
    CASE(one_queue);
    CASE(counted_wait);
    return 2;
}
