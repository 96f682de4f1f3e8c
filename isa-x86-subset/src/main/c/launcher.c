/*
 * heterodyne-x86 [--OPTION[=VALUE]...] -- PROGRAM [ARG...]
 *
 * One process on the emulated CPU. This sets the guest's addresses aside and notes what the process has inherited,
 * both before the JVM can disturb them, and then leaves everything to Java.
 */
#include "launcher.h"

#include "creation.h"
#include "stacks.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The tuning of the JVM that runs the CPU. jvm.options and HETERODYNE_JVM_OPTIONS come later and so override it. */
static char *const tuning[] = {
    "-Xms64m",
    "-Xmx2g",
    "-XX:+UseSerialGC",
    "-XX:Tier4InvocationThreshold=15000",
    "-XX:Tier4MinInvocationThreshold=2000",
    "-XX:Tier4CompileThreshold=40000",
    "-XX:Tier4BackEdgeThreshold=100000",
    "-XX:CompileCommand=CompileThresholdScaling,dev.heterodyne.core.jvm.ScalarCode*::run,0.03",
    /* The compilers give way to the guest. */
    "-XX:ThreadPriorityPolicy=1",
    "-XX:CompilerThreadPriority=2",
    "-XX:-PrintWarnings",
    /* A region's ways out cost less than traps, and taking one then needs no new compilation. */
    "-XX:PerMethodTrapLimit=0",
    "-XX:PerBytecodeTrapLimit=0",
    "-XX:CompileCommand=dontinline,dev.heterodyne.core.cpu.Call::lookUp",
    "-XX:CompileCommand=dontinline,dev.heterodyne.core.cpu.Call::pursue",
    "-XX:CompileCommand=dontinline,dev.heterodyne.core.cpu.Machine::interpret",
    "-XX:CompileCommand=dontinline,dev.heterodyne.core.jvm.RegionCode*::run",
    NULL,
};

/* The guest's addresses, as in Mappings.java. The Java heap fits between the two, where its references stay small. */
static const struct {
    long start, end;
} arenas[] = {{0x10000, 0x80000000}, {0x100000000000, 0x500000000000}};

/* Java reads this in place. */
static struct {
    char **words;
    char **environment;
    unsigned long ignored_signals;
    unsigned long blocked_signals;
    /* The open descriptors, and then -1. */
    long *descriptors;
} inherited;

char **first_environment;

static _Noreturn void fail(const char *what) {
    fprintf(stderr, "heterodyne: %s: %s\n", what, strerror(errno));
    _exit(EXIT_INTERNAL);
}

static void reserve_arenas(void) {
    for (size_t i = 0; i < sizeof arenas / sizeof *arenas; i++) {
        void *start = (void *)arenas[i].start;
        if (mmap(start, (size_t)(arenas[i].end - arenas[i].start), PROT_NONE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0) != start)
            fail("cannot reserve addresses for the guest (is ulimit -v set?)");
    }
}

static void note_descriptors(void) {
    DIR *directory = opendir("/proc/self/fd");
    if (!directory)
        fail("/proc/self/fd");
    struct strings numbers = {0};
    for (struct dirent *entry; (entry = readdir(directory));)
        if (*entry->d_name != '.' && atoi(entry->d_name) != dirfd(directory))
            append(&numbers, (char *)atol(entry->d_name));
    closedir(directory);
    append(&numbers, (char *)-1L);
    inherited.descriptors = (long *)numbers.items;
    /* The JVM must not take a standard descriptor for a file of its own. */
    for (int standard = 0; standard <= STDERR_FILENO; standard++)
        if (fcntl(standard, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            fail("/dev/null");
}

/* Gives the mask as it was. glibc's function would leave out the two signals that it keeps for itself. */
static unsigned long block_signals(void) {
    unsigned long all = ~0UL, before = 0;
    raw_call(SYS_rt_sigprocmask, SIG_SETMASK, (long)&all, (long)&before, sizeof all, 0, 0);
    return before;
}

static void note_signals(void) {
    inherited.blocked_signals = block_signals();
    for (int signal = 1; signal < NSIG; signal++) {
        long action[4] = {0};
        raw_call(SYS_rt_sigaction, signal, 0, (long)action, sizeof(long), 0, 0);
        if (action[0] == (long)SIG_IGN)
            inherited.ignored_signals |= 1UL << (signal - 1);
    }
}

static void note_environment(void) {
    struct strings copy = {0};
    for (char **entry = environ; *entry; entry++)
        append(&copy, *entry);
    append(&copy, NULL);
    inherited.environment = first_environment = copy.items;
}

static jlong JNICALL call(JNIEnv *env, jclass class, jlong number, jlong a, jlong b, jlong c, jlong d, jlong e,
                          jlong f) {
    (void)env;
    (void)class;
    return raw_call(number, a, b, c, d, e, f);
}

static jlong JNICALL inheritance(JNIEnv *env, jclass class) {
    (void)env;
    (void)class;
    return (jlong)&inherited;
}

static void before_abort(void) {
    fputs("heterodyne: the Java runtime has failed\n", stderr);
    _exit(EXIT_INTERNAL);
}

static JNIEnv *start_java(void) {
    struct installation installation;
    if (!find_installation(&installation))
        _exit(EXIT_INTERNAL);
    char *cache = formatted("%s.aot", inherited.words[0]);
    installation.aot_cache = access(cache, R_OK) == 0 ? cache : NULL;
    /* HotSpot would take SIGUSR2, which guests use. */
    putenv(formatted("_JAVA_SR_SIGNUM=%d", SUSPEND_SIGNAL));
    /* In the C locale Java cannot open a file whose name is not ASCII. */
    setenv("LC_ALL", "C.UTF-8", 1);
    toggle_foreign_options();
    JavaVM *vm;
    JNIEnv *env = create_jvm(&vm, &installation, tuning, before_abort);
    toggle_foreign_options();
    if (!env)
        _exit(EXIT_INTERNAL);
    return env;
}

static void run_java(void *unused) {
    (void)unused;
    static const JNINativeMethod methods[] = {
        {"inheritance", "()J", (void *)inheritance},
        {"call", "(JJJJJJJ)J", (void *)call},
        {"callUnless", "(JJJJJJJJ)J", (void *)call_unless},
        {"startProxy", "(JJ)J", (void *)start_proxy},
        {"forkEmulator", "(IJJJ)J", (void *)fork_emulator},
    };
    block_signals();
    JNIEnv *env = start_java();
    install_signal_handlers();
    jclass natives = (*env)->FindClass(env, "dev/heterodyne/x86/linux/Native");
    if (natives && (*env)->RegisterNatives(env, natives, methods, sizeof methods / sizeof *methods) == JNI_OK) {
        jclass entry = (*env)->FindClass(env, "dev/heterodyne/platform/GuestMain");
        if (entry)
            (*env)->CallStaticVoidMethod(env, entry, (*env)->GetStaticMethodID(env, entry, "start", "()V"));
    }
    fputs("heterodyne: the installation is damaged: the x86 CPU cannot start\n", stderr);
    _exit(EXIT_INTERNAL);
}

int main(int count, char **words) {
    (void)count;
    inherited.words = words;
    reserve_arenas();
    note_descriptors();
    note_environment();
    note_signals();
    pthread_t thread;
    if (!start_clean_thread(&thread, run_java, NULL))
        fail("cannot start a thread");
    block_signals();
    for (;;)
        pause();
}
