/* The host's signal handlers, and a system call that another thread can end without a race. */
#include "launcher.h"

#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

/* As in Errno.java: the kernel would have restarted the call, or it was never made. */
enum { RESTARTABLE = -512, NOT_MADE = -513 };

/* Between the two labels the call has had no effect, so a kick may skip it. Only the instruction itself sets rcx. */
__asm__(".pushsection .text\n"
        "kickable_call:\n"
        "    mov %rdi, %r11\n"
        "    mov (%rsi), %rax\n"
        "    mov 8(%rsi), %rdi\n"
        "    mov 24(%rsi), %rdx\n"
        "    mov 32(%rsi), %r10\n"
        "    mov 40(%rsi), %r8\n"
        "    mov 48(%rsi), %r9\n"
        "    mov 16(%rsi), %rsi\n"
        "    xor %ecx, %ecx\n"
        "kickable_start:\n"
        "    cmpl $0, (%r11)\n"
        "    jne 1f\n"
        "    syscall\n"
        "kickable_end:\n"
        "    ret\n"
        "1:  mov $-513, %rax\n"
        "    ret\n"
        ".popsection");

#define LOCAL __attribute__((visibility("hidden")))
LOCAL long kickable_call(long flag, const long *words);
LOCAL extern const char kickable_start[], kickable_end[];

jlong JNICALL call_unless(JNIEnv *env, jclass class, jlong flag, jlong number, jlong a, jlong b, jlong c, jlong d,
                          jlong e, jlong f) {
    (void)env;
    (void)class;
    return kickable_call(flag, (const long[]){number, a, b, c, d, e, f});
}

/* Under SA_RESTART the kernel has moved a restartable call back to its instruction. The others have failed. */
static void on_kick(ucontext_t *context) {
    greg_t *registers = context->uc_mcontext.gregs;
    if (registers[REG_RIP] >= (greg_t)kickable_start && registers[REG_RIP] < (greg_t)kickable_end) {
        registers[REG_RAX] = registers[REG_RCX] ? RESTARTABLE : NOT_MADE;
        registers[REG_RIP] = (greg_t)kickable_end;
    }
}

static struct sigaction of_jvm[NSIG];

/* These signals cannot stay blocked. One that another process has sent is the guest's, and goes to it under a cover. */
static void on_signal(int signal, siginfo_t *info, void *context) {
    bool sent = info->si_code <= 0 && info->si_pid != getpid();
    if (sent) {
        siginfo_t cover = *info;
        cover.si_errno = signal;
        cover.si_code = SI_QUEUE;
        raw_call(SYS_rt_sigqueueinfo, getpid(), RELAY_SIGNAL, (long)&cover, 0, 0, 0);
    } else if (signal == KICK_SIGNAL) {
        on_kick(context);
    } else {
        of_jvm[signal].sa_sigaction(signal, info, context);
    }
}

void install_signal_handlers(void) {
    static const int handled[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, KICK_SIGNAL, SUSPEND_SIGNAL};
    for (size_t i = 0; i < sizeof handled / sizeof *handled; i++) {
        sigaction(handled[i], NULL, &of_jvm[handled[i]]);
        struct sigaction action = of_jvm[handled[i]];
        action.sa_sigaction = on_signal;
        action.sa_flags = SA_SIGINFO | SA_RESTART;
        sigaction(handled[i], &action, NULL);
    }
}
