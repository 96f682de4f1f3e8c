/* Shared virtual memory. Kernels are OpenCL C 1.2 unless a case needs more, since that may use it too. */
#include "host.h"

#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>

#define FINE (CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS)

struct node {
    struct node *next;
    long value;
};

static const char *const sum_list = "struct node { global struct node *next; long value; };\n"
                                    "kernel void k(global struct node *head) {\n"
                                    "    long sum = 0;\n"
                                    "    for (global struct node *n = head->next; n; n = n->next)\n"
                                    "        sum += n->value++;\n"
                                    "    head->value = sum;\n"
                                    "}\n";

static void run(cl_kernel kernel, size_t items) {
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, NO_EVENTS));
    OK(clFinish(queue));
}

static void run_on(cl_kernel kernel, void *pointer) {
    OK(clSetKernelArgSVMPointer(kernel, 0, pointer));
    run(kernel, 1);
}

static void CL_CALLBACK free_mine(cl_command_queue on, cl_uint count, void *pointers[], void *freed) {
    TRUE(on == queue);
    free(pointers[0]);
    atomic_store((atomic_uint *)freed, count);
}

static void calls(void) {
    open_platform();
    TRUE(!clSVMAlloc(context, 0, 0, 0));
    TRUE(!clSVMAlloc(context, 0, SIZE_MAX, 0));
    TRUE(!clSVMAlloc(context, 0, 8, 24));
    TRUE(!clSVMAlloc(context, CL_MEM_SVM_ATOMICS, 8, 0));
    TRUE(!clSVMAlloc(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 8, 0));
    TRUE(!clSVMAlloc(context, CL_MEM_USE_HOST_PTR, 8, 0));
    clSVMFree(context, NULL);
    int *data = clSVMAlloc(context, 0, 64, 1 << 16);
    TRUE(data && (uintptr_t)data % (1 << 16) == 0);

    int seven = 7, copy[16] = {0};
    cl_event event;
    OK(clEnqueueSVMMemFill(queue, data, &seven, 4, 64, 0, NULL, &event));
    EQUAL(INFO(cl_command_type, clGetEventInfo, event, CL_EVENT_COMMAND_TYPE), CL_COMMAND_SVM_MEMFILL);
    OK(clEnqueueSVMMemcpy(queue, CL_TRUE, copy, data + 1, 60, NO_EVENTS));
    TRUE(copy[0] == 7 && copy[14] == 7 && copy[15] == 0);
    EQUAL(clEnqueueSVMMemcpy(queue, CL_TRUE, data, data + 1, 8, NO_EVENTS), CL_MEM_COPY_OVERLAP);
    EQUAL(clEnqueueSVMMemcpy(queue, CL_TRUE, NULL, data, 8, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueSVMMemFill(queue, data, &seven, 3, 6, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueSVMMemFill(queue, (char *)data + 2, &seven, 4, 4, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, data, 0, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, NULL, 4, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueSVMUnmap(queue, NULL, NO_EVENTS), CL_INVALID_VALUE);
    OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, data, 64, NO_EVENTS));
    data[3] = 9;
    OK(clEnqueueSVMUnmap(queue, data, NO_EVENTS));

    REFUSED(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 65, data, &error), CL_INVALID_BUFFER_SIZE);
    cl_mem over = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 64, data, &error));
    TRUE(INFO(cl_bool, clGetMemObjectInfo, over, CL_MEM_USES_SVM_POINTER));
    TRUE(!INFO(cl_bool, clGetMemObjectInfo, new_buffer(4), CL_MEM_USES_SVM_POINTER));
    EQUAL(read_int(over, 3), 9);
    OK(clReleaseMemObject(over));

    cl_kernel last = new_kernel("kernel void k(global int *end, int n) { end[-1] = n; }");
    EQUAL(clSetKernelArgSVMPointer(last, 2, data), CL_INVALID_ARG_INDEX);
    EQUAL(clSetKernelArgSVMPointer(last, 1, data), CL_INVALID_ARG_VALUE);
    EQUAL(clSetKernelExecInfo(last, 0, sizeof data, &data), CL_INVALID_VALUE);
    EQUAL(clSetKernelExecInfo(last, CL_KERNEL_EXEC_INFO_SVM_PTRS, 7, &data), CL_INVALID_VALUE);
    OK(clSetKernelExecInfo(last, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof data, &data));
    OK(clSetKernelArg(last, 1, sizeof(int), &(int){5}));
    run_on(last, data + 16);
    EQUAL(data[15], 5);

    atomic_uint freed = 0;
    OK(clEnqueueSVMFree(queue, 1, (void *[]){malloc(1)}, free_mine, &freed, NO_EVENTS));
    OK(clEnqueueSVMFree(queue, 1, (void *[]){data}, NULL, NULL, NO_EVENTS));
    OK(clFinish(queue));
    while (!freed)
        sched_yield();
    EQUAL(freed, 1);
}

/* One list through every kind of memory, and a thousand allocations. */
static void pointers(void) {
    open_platform();
    static struct node in_data = {NULL, 1}, in_bss;
    struct node on_stack = {&in_bss, 3};
    struct node *small = malloc(sizeof *small), *large = malloc(64 << 20);
    in_bss = (struct node){&in_data, 2};
    *small = (struct node){&on_stack, 4};
    *large = (struct node){small, 5};
    struct node *head = large;
    for (int i = 0; i <= 1000; i++) {
        struct node *node = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof *node, 0);
        *node = (struct node){head, 10};
        head = node;
    }
    cl_kernel kernel = new_kernel(sum_list);
    run_on(kernel, head);
    EQUAL(head->value, 10015);
    TRUE(in_data.value == 2 && in_bss.value == 3 && on_stack.value == 4 && small->value == 5 && large->value == 6);
    run_on(kernel, &on_stack);
    EQUAL(on_stack.value, 5);

    /* A buffer over the start of an array does not cut the array short. */
    enum { COUNT = 100000 };
    static int array[COUNT];
    MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 256, array, &error));
    cl_kernel number = new_kernel("kernel void k(global int *a) { a[get_global_id(0)] = get_global_id(0); }");
    OK(clSetKernelArgSVMPointer(number, 0, array));
    run(number, COUNT);
    EQUAL(array[COUNT - 1], COUNT - 1);
}

/* The host answers a running kernel, with memory that it maps only then. */
static void live(void) {
    open_platform();
    cl_kernel kernel = new_kernel_with("kernel void k(global atomic_ulong *box, global int *early) {\n"
                                       "    int sum = *(global int *)atomic_load(box + 1);\n"
                                       "    for (int round = 0; round < 3; round++) {\n"
                                       "        atomic_store(box, 1);\n"
                                       "        ulong given;\n"
                                       "        while ((given = atomic_load(box)) == 1) {}\n"
                                       "        sum += *(global int *)given;\n"
                                       "    }\n"
                                       "    *early = sum;\n"
                                       "}\n",
                                       "-cl-std=CL2.0");
    int early = 100;
    _Atomic uint64_t *box = clSVMAlloc(context, FINE, 16, 0);
    box[0] = 0;
    box[1] = (uintptr_t)&early;
    OK(clSetKernelArgSVMPointer(kernel, 0, box));
    OK(clSetKernelArgSVMPointer(kernel, 1, &early));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    OK(clFlush(queue));
    for (int round = 1; round <= 3; round++) {
        while (*box != 1)
            sched_yield();
        int *late = mmap(NULL, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        *late = round;
        *box = (uintptr_t)late;
    }
    OK(clFinish(queue));
    EQUAL(early, 106);
}

static const char *const poke = "kernel void k(global ulong *box) {\n"
                                "    *(global char *)*box = 42;\n"
                                "}\n";

/* Through a pointer in an ordinary buffer. Each call has a kernel of its own, and so gets a message of its own. */
static void poke_at(const volatile void *address, const char *options, const cl_bool *system) {
    cl_kernel kernel = new_kernel_with(poke, options);
    cl_mem box = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof address, &address, &error));
    OK(clSetKernelArg(kernel, 0, sizeof box, &box));
    if (system)
        OK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, sizeof *system, system));
    run(kernel, 1);
}

static void leave(void) {
    open_platform();
    static volatile char target[4];
    poke_at(&target[0], "", NULL);
    poke_at(&target[1], "-cl-std=CL2.0", NULL);
    poke_at(&target[2], "-cl-std=CL2.0", &(cl_bool){CL_FALSE});
    poke_at(&target[3], "", NULL);
    TRUE(target[0] == 0 && target[1] == 42 && target[2] == 0 && target[3] == 42);
}

/* The first mapping that is writable, lies below a limit, and has the text in its line. The Java heap starts at 2 GiB,
 * and class metadata, which is not closed, lies at random below that. */
static char *mapping(const char *text, uintptr_t limit) {
    FILE *maps = fopen("/proc/self/maps", "r");
    char line[4096];
    uintptr_t found = 0;
    while (!found && fgets(line, sizeof line, maps)) {
        uintptr_t start = strtoull(line, NULL, 16);
        if (strstr(line, " rw") && strstr(line, text) && start >= 1ul << 31 && start < limit)
            found = start;
    }
    fclose(maps);
    TRUE(found);
    return (char *)found;
}

static void closed(void) {
    open_platform();
    char *allocation = clSVMAlloc(context, FINE, 100, 0);
    char *unmapped = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    poke_at(unmapped, "", NULL);
    EQUAL(*unmapped, 42);
    OK(mprotect(unmapped, 4096, PROT_NONE));
    char *java_heap = mapping("", 1ull << 32), *code_cache = mapping(" rwx", UINTPTR_MAX);
    const char *targets[] = {unmapped,  allocation - 1, allocation + 100,
                             java_heap, code_cache,     mapping("libjvm.so", UINTPTR_MAX)};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        poke_at(targets[i], "", NULL);
    poke_at("a literal", "", NULL);
}

static void freed(void) {
    open_platform();
    for (size_t size = 16; size <= 16 << 20; size <<= 20) {
        char *gone = clSVMAlloc(context, 0, size, 0), byte = 0;
        cl_kernel kernel = new_kernel("kernel void k(global char *p) { *p = 1; }");
        OK(clSetKernelArgSVMPointer(kernel, 0, gone));
        clSVMFree(context, gone);
        TRUE(clSVMAlloc(context, 0, size, 0) != gone);
        run(kernel, 1);
        poke_at(gone, "", NULL);
        clSVMFree(context, gone);
        EQUAL(clSetKernelArgSVMPointer(kernel, 0, gone), CL_INVALID_ARG_VALUE);
        EQUAL(clEnqueueSVMMemcpy(queue, CL_TRUE, &byte, gone, 1, NO_EVENTS), CL_INVALID_VALUE);
        EQUAL(clEnqueueSVMMemFill(queue, gone, &byte, 1, 1, NO_EVENTS), CL_INVALID_VALUE);
        EQUAL(clEnqueueSVMFree(queue, 1, (void *[]){gone}, NULL, NULL, NO_EVENTS), CL_INVALID_VALUE);
        REFUSED(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 1, gone, &error), CL_INVALID_HOST_PTR);
    }
    run_on(new_kernel("kernel void k(global char *p) { *p = 1; }"), NULL);

    /* Freed under a command that has yet to run. */
    int *early = clSVMAlloc(context, FINE, 8 << 20, 0), result = 0;
    *early = 3;
    cl_event gate = MADE(clCreateUserEvent(context, &error));
    EQUAL(clEnqueueSVMMemcpy(queue, CL_TRUE, &result, early, (8 << 20) + 1, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueSVMMemcpy(queue, CL_TRUE, (void *)8192, early, 1, NO_EVENTS), CL_INVALID_VALUE);
    OK(clEnqueueSVMMemcpy(queue, CL_FALSE, &result, early, sizeof result, 1, &gate, NULL));
    clSVMFree(context, early);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(queue));
    EQUAL(result, 3);
}

int main(int count, char **arguments) {
    CASE(calls);
    CASE(pointers);
    CASE(live);
    CASE(leave);
    CASE(closed);
    CASE(freed);
    return 2;
}
