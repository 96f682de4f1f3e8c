/* The library as a guest in the host's process. The argument names a case. */
#include "host.h"

#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

static void run_a_kernel(void) {
    cl_kernel kernel = new_kernel("kernel void k(global int *p) { *p = 42; }");
    cl_mem out = new_buffer(4);
    OK(clSetKernelArg(kernel, 0, sizeof out, &out));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    EQUAL(read_int(out, 0), 42);
}

static void plain(void) {
    open_platform();
    run_a_kernel();
}

static volatile sig_atomic_t caught;

static void catch_signal(int signal) { caught = signal; }

static void process_state(void) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGPIPE, SIGCHLD, SIGSEGV, SIGFPE};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = catch_signal}, NULL);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = 500;
    setrlimit(RLIMIT_NOFILE, &files);
    sigset_t all, before, after;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    plain();
    sigprocmask(SIG_SETMASK, &before, &after);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        TRUE(sigismember(&after, signals[i]));
        raise(signals[i]);
        EQUAL(caught, signals[i]);
    }
    TRUE(getenv("JAVA_TOOL_OPTIONS"));
    TRUE(strcmp(setlocale(LC_ALL, NULL), "C") == 0);
    getrlimit(RLIMIT_NOFILE, &files);
    EQUAL(files.rlim_cur, 500);
}

static void floating_point_modes(void) {
    fesetround(FE_UPWARD);
#ifdef __x86_64__
    enum { FLUSH_TO_ZERO = 0x8040 };
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | FLUSH_TO_ZERO);
#endif
    open_platform();
    cl_kernel kernel = new_kernel("kernel void k(global float *p) { p[0] *= 2; p[1] /= 25; }");
    cl_mem values = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 8, (cl_int[]){3, 0x3f800000}, &error));
    OK(clSetKernelArg(kernel, 0, sizeof values, &values));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    EQUAL(read_int(values, 0), 6);
    EQUAL(read_int(values, 1), 0x3d23d70a);
    EQUAL(fegetround(), FE_UPWARD);
#ifdef __x86_64__
    EQUAL(__builtin_ia32_stmxcsr() & FLUSH_TO_ZERO, FLUSH_TO_ZERO);
#endif
}

static void *run_in_thread(void *function) {
    ((void (*)(void))function)();
    return NULL;
}

static pthread_t start_thread(void (*function)(void), size_t stack) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    OK(pthread_attr_setstacksize(&attributes, stack));
    pthread_t thread;
    OK(pthread_create(&thread, &attributes, run_in_thread, function));
    return thread;
}

static void finish_often(void) {
    for (int i = 0; i < 20; i++) {
        OK(clEnqueueBarrier(queue));
        OK(clFinish(queue));
    }
}

static __attribute__((noinline)) void call_from_deep_in_the_stack(void) {
    volatile char ballast[7 << 20];
    for (size_t i = sizeof ballast; i > 0; i -= 4096)
        ballast[i - 1] = 1;
    finish_often();
    EQUAL(ballast[4095], 1);
}

static void stacks(void) {
    pthread_join(start_thread(plain, PTHREAD_STACK_MIN + 16384), NULL);
    pthread_t threads[16];
    for (size_t i = 0; i < 16; i++)
        threads[i] = start_thread(finish_often, (128 + 32 * i) << 10);
    for (size_t i = 0; i < 16; i++)
        pthread_join(threads[i], NULL);
    run_a_kernel();
    call_from_deep_in_the_stack();
    static char stack[64 << 10];
    ucontext_t caller, coroutine;
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    coroutine.uc_link = &caller;
    makecontext(&coroutine, run_a_kernel, 0);
    swapcontext(&caller, &coroutine);
}

static void forking(void) {
    plain();
    pid_t child = fork();
    if (child == 0) {
        EQUAL(clFinish(queue), CL_OUT_OF_RESOURCES);
        REFUSED(clCreateBuffer(context, 0, 4, NULL, &error), CL_OUT_OF_RESOURCES);
        exit(failures);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EQUAL(status, 0);
    run_a_kernel();
}

static void last_words(void) {
    run_a_kernel();
    puts(failures ? "failed" : "ran at exit");
}

static void exit_while_running(void) {
    atexit(last_words);
    open_platform();
    cl_kernel kernel = new_kernel("kernel void k(volatile global int *p) { *p = 1; while (*p) {} }");
    static volatile cl_int started;
    cl_mem flag = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4, (void *)&started, &error));
    OK(clSetKernelArg(kernel, 0, sizeof flag, &flag));
    OK(clEnqueueTask(MADE(clCreateCommandQueue(context, device, 0, &error)), kernel, NO_EVENTS));
    while (!started)
        usleep(1000);
}

static void crashing(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    open_platform();
    static int *volatile nowhere;
    *nowhere = 1;
}

static void broken_pipe(void) {
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    open_platform();
    int ends[2];
    OK(pipe(ends));
    close(ends[0]);
    EQUAL(write(ends[1], "x", 1), 1);
}

int main(int count, char **arguments) {
    CASE(plain);
    CASE(process_state);
    CASE(floating_point_modes);
    CASE(stacks);
    CASE(forking);
    CASE(exit_while_running);
    CASE(crashing);
    CASE(broken_pipe);
    return 2;
}
