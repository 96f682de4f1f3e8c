#include "stacks.h"

#include <fenv.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

#define KIB ((size_t)1024)
#define MIB (KIB * KIB)

/* HotSpot keeps about 100 KiB for its guard and shadow zones; the rest is for loading classes. */
#define ROOM_FOR_JAVA (384 * KIB)
#define CLEAN_STACK (64 * MIB)

struct stack {
    bool known;
    uintptr_t low, high;
};

static struct stack find_stack(void) {
    struct stack stack = {.known = true};
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0)
        return stack;
    void *base;
    size_t size;
    pthread_attr_getstack(&attributes, &base, &size);
    pthread_attr_destroy(&attributes);
    stack.high = (uintptr_t)base + size;
    /* The JVM measures the main stack from above the environment, which can take a quarter of it. */
    size_t believed = JAVA_STACK_MEBIBYTES * MIB * 3 / 4;
    stack.low = stack.high - (gettid() == getpid() && size > believed ? believed : size);
    return stack;
}

bool stack_has_room_for_java(void) {
    static __thread struct stack stack;
    if (!stack.known)
        stack = find_stack();
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    return here < stack.high && here > stack.low + ROOM_FOR_JAVA;
}

struct job {
    void (*work)(void *);
    void *argument;
};

static void *run_job(void *allocated) {
    struct job job = *(struct job *)allocated;
    free(allocated);
    /* Threads started from here inherit this, and the JIT's must not fold constants with flush-to-zero. */
    fesetenv(FE_DFL_ENV);
    job.work(job.argument);
    return NULL;
}

bool start_clean_thread(pthread_t *thread, void (*work)(void *), void *argument) {
    struct job *job = malloc(sizeof *job);
    if (!job)
        return false;
    *job = (struct job){work, argument};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, CLEAN_STACK);
    sigset_t all, host_mask;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &host_mask);
    bool running = pthread_create(thread, &attributes, run_job, job) == 0;
    pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
    pthread_attr_destroy(&attributes);
    if (!running)
        free(job);
    return running;
}

void run_aside(void (*work)(void *), void *argument) {
    pthread_t thread;
    if (start_clean_thread(&thread, work, argument))
        pthread_join(thread, NULL);
}
