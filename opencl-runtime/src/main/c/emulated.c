#include "emulated.h"

#include "signals.h"
#include "stacks.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

/* No system call of Linux's. */
#define SYSTEM_CALL 0x48445900

enum request { PERFORM, PERFORM_ASIDE, NEXT_CALLBACK, NEXT_OUTPUT };

struct callback {
    void (*function)(uint64_t, uint64_t, uint64_t, uint64_t);
    uint64_t words[4];
};

/* Asked of the processor, since a filter may end a native program for making an unknown system call. */
bool is_emulated(void) {
#ifdef __x86_64__
    static const char name[] = "Heterodyne";
    unsigned brand[4];
    return __get_cpuid(0x80000002, &brand[0], &brand[1], &brand[2], &brand[3]) &&
           memcmp(brand, name, sizeof name - 1) == 0;
#else
    return false;
#endif
}

static void run(const struct callback *callback) {
    if (callback->function)
        callback->function(callback->words[0], callback->words[1], callback->words[2], callback->words[3]);
}

static void run_callbacks(void *unused) {
    (void)unused;
    sigset_t mask;
    /* The program's handlers of faults are to work in its callbacks. */
    unblock_jvm_signals(&mask);
    for (struct callback callback; syscall(SYSTEM_CALL, (long)NEXT_CALLBACK, &callback) == 0;)
        run(&callback);
}

/* Going through the program's own FILE keeps a kernel's output in order with what the program has buffered. A callback
 * may wait for a kernel, so this needs a thread of its own. */
static void print_output(void *unused) {
    (void)unused;
    char text[1 << 16];
    for (long length; (length = syscall(SYSTEM_CALL, (long)NEXT_OUTPUT, text, sizeof text)) >= 0;) {
        fwrite(text, 1, (size_t)length, stdout);
        fflush(stdout);
    }
}

bool start_helpers(void) {
    pthread_t thread;
    return start_clean_thread(&thread, run_callbacks, NULL) && start_clean_thread(&thread, print_output, NULL);
}

void call_emulator(struct call *call, enum thread_choice thread) {
    struct callback due = {0};
    syscall(SYSTEM_CALL, (long)(thread == ASIDE ? PERFORM_ASIDE : PERFORM), call, &due, dispatch_table);
    run(&due);
}
