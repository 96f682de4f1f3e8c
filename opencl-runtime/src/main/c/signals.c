#include "signals.h"

#include "bridge.h"

#include <pthread.h>
#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* glibc's own sigaction, which libjsig does not intercept. */
extern int __sigaction(int signal, const struct sigaction *action, struct sigaction *before);

/* The JVM must handle these first. It passes on those that are not its own to the handler that it found. */
static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};

/* The JVM would swallow these. Our threads block them instead. */
static const int write_errors[] = {SIGPIPE, SIGXFSZ};

/* The JVM replaces the handlers of these, though it works with the host's. */
static const int borrowed[] = {SIGPIPE, SIGXFSZ, SIGCHLD, SIGUSR2};
static struct sigaction saved[COUNT(borrowed)];

/* Stands in for SIG_DFL, which the JVM would answer with its crash report or by ignoring the signal. */
static void act_by_default(int signal) {
    struct sigaction by_default = {.sa_handler = SIG_DFL};
    if (inside_emulator() && signal != SIGPIPE && signal != SIGXFSZ) {
        /* The fault repeats, and under libjsig the JVM then writes its report. */
        sigaction(signal, &by_default, NULL);
    } else {
        __sigaction(signal, &by_default, NULL);
        raise(signal);
    }
}

static void stand_in_for_default(int signal) {
    struct sigaction action;
    sigaction(signal, NULL, &action);
    if (action.sa_handler == SIG_DFL)
        sigaction(signal, &(struct sigaction){.sa_handler = act_by_default}, NULL);
}

void save_host_signals(void) {
    for (size_t i = 0; i < COUNT(faults); i++)
        stand_in_for_default(faults[i]);
    for (size_t i = 0; i < COUNT(write_errors); i++)
        stand_in_for_default(write_errors[i]);
    for (size_t i = 0; i < COUNT(borrowed); i++)
        sigaction(borrowed[i], NULL, &saved[i]);
}

void restore_host_signals(void) {
    for (size_t i = 0; i < COUNT(borrowed); i++)
        /* Java's profilers sample with SIGUSR2, so the JVM keeps it if the host has no use for it. */
        if (borrowed[i] != SIGUSR2 || saved[i].sa_handler != SIG_DFL)
            sigaction(borrowed[i], &saved[i], NULL);
}

bool unblock_jvm_signals(sigset_t *before) {
    sigset_t needed;
    sigemptyset(&needed);
    for (size_t i = 0; i < COUNT(faults); i++)
        sigaddset(&needed, faults[i]);
    pthread_sigmask(SIG_UNBLOCK, &needed, before);
    for (size_t i = 0; i < COUNT(faults); i++)
        if (sigismember(before, faults[i]))
            return true;
    return false;
}
