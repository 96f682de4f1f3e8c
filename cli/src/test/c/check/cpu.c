/* "cpu wrong" has faults that only its own loads and stores show; each race is marked at its line. "cpu right" runs the
 * correct twin of each. */
#include "../icd/host.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { ITEMS = 8, BYTES = ITEMS * sizeof(cl_int) };

typedef struct {
    atomic_int flags[2];
    int values[2];
} Table;

static const char SOURCE[] =
    "#define ALL memory_scope_all_svm_devices\n"
    "typedef struct { atomic_int flags[2]; int values[2]; } Table;\n"
    "kernel void put(global int *a) { a[get_global_id(0)] = 1; }\n"
    "kernel void get(global int *a, global int *sink) { sink[get_global_id(0)] = a[get_global_id(0)]; }\n"
    "kernel void count(global int *a) { atomic_inc(a); }\n"
    "kernel void answer(global Table *t) {\n"
    "    for (int i = 0; i < 2; i++) {\n"
    "        while (atomic_load_explicit(&t->flags[i], memory_order_acquire, ALL) != 1) {}\n"
    "        t->values[i] += 1;\n"
    "    }\n"
    "    atomic_store_explicit(&t->flags[0], 2, memory_order_release, ALL);\n"
    "}\n";

static int wrong;
static cl_program program;
static cl_mem sink;
static volatile int seen;

static void launch_after(const char *name, void *data, size_t items, cl_event *after, cl_event *done) {
    cl_kernel kernel = MADE(clCreateKernel(program, name, &error));
    OK(clSetKernelArgSVMPointer(kernel, 0, data));
    if (strcmp(name, "get") == 0)
        OK(clSetKernelArg(kernel, 1, sizeof sink, &sink));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, after != NULL, after, done));
    OK(clReleaseKernel(kernel));
}

static void launch(const char *name, void *data, size_t items) { launch_after(name, data, items, NULL, NULL); }

static void wait_if_right(void) { OK(wrong ? clFlush(queue) : clFinish(queue)); }

static void reads_early(int *data) {
    launch("put", data, ITEMS);
    wait_if_right();
    seen = data[3]; /* data-race */
}

static void writes_early(int *data) {
    launch("get", data, ITEMS);
    seen = data[2];
    wait_if_right();
    data[2] = 5; /* data-race */
}

static void copies_early(int *data) {
    static int copy[ITEMS];
    static volatile size_t size = BYTES;
    launch("put", data, ITEMS);
    wait_if_right();
    memcpy(copy, data, size); /* data-race */
}

static void scope_too_narrow(int *data) {
    launch("count", data, ITEMS);
    wait_if_right();
    seen = atomic_load((atomic_int *)data); /* data-race */
}

static void uses_a_pending_read(int *data) {
    OK(clEnqueueReadBuffer(queue, sink, CL_FALSE, 0, BYTES, data, NO_EVENTS));
    wait_if_right();
    seen = data[0]; /* data-race */
}

static void reuses_a_pending_write(int *data) {
    OK(clEnqueueWriteBuffer(queue, sink, !wrong, 0, BYTES, data, NO_EVENTS));
    data[0] = 1; /* data-race */
}

static void held_back(int *data) {
    cl_event gate = MADE(clCreateUserEvent(context, &error));
    launch_after("get", data, ITEMS, &gate, NULL);
    data[0] = 1;
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    data[wrong ? 1 : ITEMS] = 1; /* data-race */
    OK(clReleaseEvent(gate));
}

static void *read_first(void *data) {
    seen = *(int *)data; /* data-race */
    return NULL;
}

static void on_another_thread(int *data) {
    pthread_t thread;
    launch("put", data, ITEMS);
    wait_if_right();
    OK(pthread_create(&thread, NULL, read_first, data));
    OK(pthread_join(thread, NULL));
}

static atomic_int called;

static void CL_CALLBACK when_complete(cl_event event, cl_int status, void *data) {
    (void)event;
    seen = status + *(int *)data;
    called = 1;
}

static void in_a_callback(int *data) {
    cl_event done;
    launch_after("put", data, ITEMS, NULL, &done);
    OK(clSetEventCallback(done, CL_COMPLETE, when_complete, data));
    while (!called)
        sched_yield();
    OK(clReleaseEvent(done));
}

static void measures_a_neighbour(int *data) {
    char *volatile text = strcpy((char *)data, "ab");
    launch("put", data + 1, ITEMS);
    seen = (int)strlen(text);
}

/* The second flag is set before the kernel has ever looked at it. */
static void exchanges(int *data) {
    Table *table = (Table *)data;
    launch("answer", table, 1);
    table->values[1] = 10;
    atomic_store_explicit(&table->flags[1], 1, memory_order_release);
    if (!wrong)
        table->values[0] = 20;
    atomic_store_explicit(&table->flags[0], 1, memory_order_release);
    if (wrong)
        table->values[0] = 20; /* data-race */
    while (atomic_load_explicit(&table->flags[0], memory_order_acquire) != 2)
        sched_yield();
    EQUAL(table->values[1], 11);
}

static void half_written(int *unused) {
    (void)unused;
    int *data = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, BYTES, 0);
    memset(data, 0, wrong ? BYTES / 2 : BYTES);
    launch("get", data, ITEMS);
    OK(clFinish(queue));
    clSVMFree(context, data);
}

static void (*const CASES[])(int *) = {
    reads_early, writes_early,      copies_early,  scope_too_narrow,     uses_a_pending_read, reuses_a_pending_write,
    held_back,   on_another_thread, in_a_callback, measures_a_neighbour, exchanges,           half_written,
};

int main(int count, char **arguments) {
    wrong = count == 2 && strcmp(arguments[1], "wrong") == 0;
    open_platform();
    sink = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, (int[ITEMS]){0}, &error));
    program = new_program(SOURCE);
    OK(clBuildProgram(program, 0, NULL, "-cl-std=CL2.0", NULL, NULL));
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        int *data = i % 2 ? malloc(2 * BYTES) : clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 2 * BYTES, 0);
        memset(data, 0, 2 * BYTES);
        CASES[i](data);
        OK(clFinish(queue));
        if (i % 2)
            free(data);
        else
            clSVMFree(context, data);
    }
    OK(clReleaseMemObject(sink));
    OK(clReleaseProgram(program));
    OK(clReleaseCommandQueue(queue));
    OK(clReleaseContext(context));
    return failures != 0;
}
