#include "guest.h"

#include <fenv.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <time.h>
#include <ucontext.h>

static volatile int seen, last_code, last_value, on_alternate;
static int ends[2];
static char alternate[1 << 16];

static void note(int signal, siginfo_t *info, void *context) {
    char *here = __builtin_frame_address(0);
    (void)context;
    seen = seen % 1000000 * 100 + signal;
    last_code = info->si_code;
    last_value = info->si_value.sival_int;
    on_alternate = here > alternate && here < alternate + sizeof alternate;
}

static void feed(int signal, siginfo_t *info, void *context) {
    note(signal, info, context);
    last_value = (int)write(ends[1], "x", 1);
}

static void skip_instruction(int signal, siginfo_t *info, void *context) {
    mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    note(signal, info, context);
    last_value = fegetround() + (int)(machine->fpregs->mxcsr >> 13) + (int)machine->gregs[REG_TRAPNO] * 10;
    machine->gregs[REG_RIP] += 2;
    machine->gregs[REG_RBX] += 1;
    machine->fpregs->_xmm[3].element[0] += 2;
}

static void handle(int signal, void (*handler)(int, siginfo_t *, void *), int flags) {
    seen = 0;
    sigaction(signal, &(struct sigaction){.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags}, NULL);
}

/* The alarm repeats, in case the first comes before the call that it is to interrupt. */
static void alarms(long microseconds) {
    setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

static void masks(void) {
    sigset_t all, none, pending;
    sigfillset(&all);
    sigemptyset(&none);
    handle(SIGUSR2, note, 0);
    handle(SIGRTMAX, note, 0);
    sigprocmask(SIG_BLOCK, &all, NULL);
    for (int i = 0; i < 2; i++) {
        kill(getpid(), SIGUSR2);
        sigqueue(getpid(), SIGRTMAX, (union sigval){.sival_int = 5 + i});
    }
    SHOW(sigpending(&pending) ?: sigismember(&pending, SIGUSR2));
    SHOW(sigsuspend(&none));
    printf("%d %d\n", seen, last_code);
    raise(SIGHUP);
    SHOW(sigtimedwait(&all, NULL, &(struct timespec){0, 1000}));
    SHOW(sigtimedwait(&all, NULL, &(struct timespec){0, 1000}));
    struct signalfd_siginfo record;
    struct pollfd entry = {signalfd(-1, &all, SFD_NONBLOCK), POLLIN, 0};
    SHOW(poll(&entry, 1, 0));
    raise(SIGTERM);
    SHOW(poll(&entry, 1, 0));
    SHOW(read(entry.fd, &record, sizeof record) + record.ssi_signo);
    SHOW(poll(&entry, 1, 0));
    raise(SIGUSR2);
    SHOW(ppoll(NULL, 0, NULL, &none));
    SHOW(sigprocmask(SIG_SETMASK, &none, &pending) ?: sigismember(&pending, SIGUSR2));
}

static void frames(void) {
    SHOW(sigaltstack(&(stack_t){alternate, 0, sizeof alternate}, NULL));
    handle(SIGILL, skip_instruction, SA_ONSTACK | SA_RESETHAND);
    long rbx = 40, low = 0;
    fesetround(FE_UPWARD);
    __asm__ volatile("movq %0, %%xmm3; ud2; movq %%xmm3, %1" : "+b"(rbx), "=r"(low) : : "xmm3", "memory");
    printf("%d %d %d %d %ld %ld %d\n", seen, last_code, last_value, on_alternate, rbx, low, fegetround());
    fesetround(FE_TONEAREST);
    SHOW(signal(SIGILL, SIG_DFL));
    handle(SIGFPE, skip_instruction, 0);
    __asm__ volatile("xor %%ecx, %%ecx; div %%ecx" : "+b"(rbx) : : "rax", "rcx", "rdx", "xmm3", "memory");
    handle(SIGTRAP, note, 0);
    __asm__ volatile("int3");
    printf("%d %d %d %ld\n", seen, last_code, on_alternate, rbx);
}

static void interruptions(void) {
    char byte;
    SHOW(pipe(ends));
    handle(SIGALRM, note, 0);
    alarms(5000);
    SHOW(read(ends[0], &byte, 1));
    for (seen = 0; !seen;) {
        /* A loop that makes no call is interrupted too. */
    }
    handle(SIGALRM, feed, SA_RESTART);
    SHOW(read(ends[0], &byte, 1));
    SHOW(nanosleep(&(struct timespec){100, 0}, NULL));
    alarms(0);
    signal(SIGALRM, SIG_IGN);
    handle(SIGPIPE, note, 0);
    close(ends[0]);
    SHOW(write(ends[1], "x", 1));
    SHOW(seen);

    timer_t timer;
    handle(SIGUSR1, note, 0);
    SHOW(timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_signo = SIGUSR1, .sigev_value = {9}}, &timer));
    SHOW(timer_settime(timer, 0, &(struct itimerspec){.it_value = {0, 1000000}}, NULL));
    while (!seen)
        usleep(1000);
    printf("%d %d %d\n", seen, last_code, last_value);
}

void signals(void) {
    masks();
    frames();
    interruptions();
}
