/* The code that runs in a child of the host process, where there is no JVM. */
#include "launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/close_range.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE = 4096 };

/* As in Proxy.java. The kernel clears the state, and wakes the parent, when the proxy exits or executes a program. */
enum { GONE, IDLE, ASKED };

struct mailbox {
    _Atomic int state;
    long words[7];
    long result;
};

static int serve(void *argument) {
    struct mailbox *mailbox = argument;
    raw_call(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0, 0);
    for (;;) {
        while (mailbox->state != ASKED)
            raw_call(SYS_futex, (long)&mailbox->state, FUTEX_WAIT, IDLE, 0, 0, 0);
        const long *words = mailbox->words;
        mailbox->result = raw_call(words[0], words[1], words[2], words[3], words[4], words[5], words[6]);
        mailbox->state = IDLE;
        raw_call(SYS_futex, (long)&mailbox->state, FUTEX_WAKE, 1, 0, 0, 0);
    }
    return 0;
}

jlong JNICALL start_proxy(JNIEnv *env, jclass class, jlong mailbox, jlong stack) {
    (void)env;
    (void)class;
    unsigned long all = ~0UL, before = 0;
    raw_call(SYS_rt_sigprocmask, SIG_SETMASK, (long)&all, (long)&before, sizeof all, 0, 0);
    int child = clone(serve, (void *)stack, CLONE_VM | CLONE_CHILD_CLEARTID | SIGCHLD, (void *)mailbox, NULL, NULL,
                      (void *)mailbox);
    raw_call(SYS_rt_sigprocmask, SIG_SETMASK, (long)&before, 0, sizeof all, 0, 0);
    return child < 0 ? -errno : child;
}

static _Noreturn void give_up(void) {
    static const char message[] = "heterodyne: cannot pass a forked process's memory to a new emulator\n";
    raw_call(SYS_write, STDERR_FILENO, (long)message, sizeof message - 1, 0, 0, 0);
    _exit(EXIT_INTERNAL);
}

static void write_all(int file, long start, long end) {
    for (long written; start < end; start += written)
        if ((written = raw_call(SYS_write, file, start, end - start, 0, 0, 0)) <= 0)
            give_up();
}

static void save_pages(int file, long start, long end) {
    long range[] = {start, end};
    write_all(file, (long)range, (long)(range + 2));
    write_all(file, start, end);
}

/* In an entry of /proc/self/pagemap, bits 63 to 61 say present, swapped, and still the file's. */
static bool is_own_page(unsigned long entry) { return entry >> 62 != 0 && (entry >> 61 & 1) == 0; }

/* Mapping a range afresh brings back all of its other pages. */
static void save_own_pages(int file, long pagemap, long start, long end) {
    unsigned long entries[4096];
    while (start < end) {
        long wanted = (end - start) / PAGE * 8;
        long count = raw_call(SYS_pread64, pagemap, (long)entries,
                              wanted < (long)sizeof entries ? wanted : (long)sizeof entries, start / PAGE * 8, 0, 0) / 8;
        if (pagemap < 0 || count <= 0)
            give_up();
        for (long first = 0, last; first < count; first = last + 1) {
            for (last = first; last < count && is_own_page(entries[last]);)
                last++;
            if (last > first)
                save_pages(file, start + first * PAGE, start + last * PAGE);
        }
        start += count * PAGE;
    }
}

/* The host's fork makes the copy, in one instant and without holding the parent up. Both lists end with -1. */
jlong JNICALL fork_emulator(JNIEnv *env, jclass class, jint handover, jlong ranges, jlong kept, jlong words) {
    (void)env;
    (void)class;
    unsigned long all = ~0UL, before = 0;
    raw_call(SYS_rt_sigprocmask, SIG_SETMASK, (long)&all, (long)&before, sizeof all, 0, 0);
    long child = raw_call(SYS_fork, 0, 0, 0, 0, 0, 0);
    if (child != 0) {
        raw_call(SYS_rt_sigprocmask, SIG_SETMASK, (long)&before, 0, sizeof all, 0, 0);
        return child;
    }
    long pagemap = raw_call(SYS_open, (long)"/proc/self/pagemap", O_RDONLY | O_CLOEXEC, 0, 0, 0, 0);
    for (const long *range = (const long *)ranges; *range >= 0; range += 2)
        save_own_pages(handover, pagemap, range[0], range[1]);
    raw_call(SYS_close_range, STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC, 0, 0, 0);
    for (const long *descriptor = (const long *)kept; *descriptor >= 0; descriptor++)
        raw_call(SYS_fcntl, *descriptor, F_SETFD, 0, 0, 0, 0);
    raw_call(SYS_execve, *(const long *)words, words, (long)first_environment, 0, 0, 0);
    give_up();
}
