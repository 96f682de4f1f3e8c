/*
 * supervise SECONDS JSON COUNT [WORD...] PROGRAM [ARG...]
 *
 * Stays beside the program of "heterodyne run" to enforce --timeout (0: none) and to write --json (empty: none). If COUNT
 * is not 0, so many words are a command that takes our place at the end, with the exit status as one more. This is
 * C because a JVM cannot hand on arguments, descriptors and signals unchanged, nor adopt orphans.
 *
 * HETERODYNE_SUPERVISOR names two pipes. Each runtime in the run waits for a byte from the first, then writes where
 * its kernels were to the second and closes it. Watchdog.java is the other end.
 *
 * With JSON and the emulated CPU, HETERODYNE_COUNTS names a file, to which each process adds a line as it ends: its
 * retired instructions and its modelled cycles.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { EXIT_REFUSED = 1, EXIT_TIMEOUT = 124, EXIT_INTERNAL = 125 };
enum { READ_END, WRITE_END };
enum { REPORT_WAIT_MILLIS = 5000 };

static const int FORWARDED[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};

static _Noreturn void fail(int status, const char *what) {
    fprintf(stderr, "heterodyne: %s: %s\n", what, strerror(errno));
    _exit(status);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void announce_pipes(int alarm_pipe[2], int report_pipe[2]) {
    if (pipe2(alarm_pipe, O_CLOEXEC) != 0 || pipe2(report_pipe, O_CLOEXEC) != 0) {
        fail(EXIT_INTERNAL, "pipe");
    }
    char names[128];
    snprintf(names, sizeof names, "/proc/%d/fd/%d:/proc/%d/fd/%d", getpid(), alarm_pipe[READ_END], getpid(),
             report_pipe[READ_END]);
    setenv("HETERODYNE_SUPERVISOR", names, 1);
}

static FILE *announce_counts(void) {
    int counts = memfd_create("counts", MFD_CLOEXEC);
    if (counts < 0) {
        fail(EXIT_INTERNAL, "memfd_create");
    }
    char name[64];
    snprintf(name, sizeof name, "/proc/%d/fd/%d", getpid(), counts);
    setenv("HETERODYNE_COUNTS", name, 1);
    return fdopen(counts, "r");
}

static void write_counts(FILE *counts, FILE *json) {
    long long all_retired = 0, all_cycles = 0;
    for (long long retired, cycles; fscanf(counts, "%lld %lld", &retired, &cycles) == 2;) {
        all_retired += retired;
        all_cycles += cycles;
    }
    if (all_retired > 0) {
        fprintf(json, ", \"instructions\": %lld, \"modelledCycles\": %lld", all_retired, all_cycles);
    }
}

/* Blocks the awaited signals here, and leaves the program's signals as they were. */
static pid_t start(char **command, sigset_t *awaited) {
    sigemptyset(awaited);
    sigaddset(awaited, SIGCHLD);
    for (size_t i = 0; i < sizeof FORWARDED / sizeof *FORWARDED; i++) {
        sigaddset(awaited, FORWARDED[i]);
    }
    sigset_t old_mask;
    sigprocmask(SIG_BLOCK, awaited, &old_mask);
    struct sigaction old_action;
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &old_action);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    pid_t program = fork();
    if (program < 0) {
        fail(EXIT_INTERNAL, "fork");
    }
    if (program == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigaction(SIGCHLD, &old_action, NULL);
        sigprocmask(SIG_SETMASK, &old_mask, NULL);
        execvp(command[0], command);
        fail(EXIT_REFUSED, command[0]);
    }
    /* The other end of a pipeline must see it when the program closes these, or a closed output end the report. */
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    signal(SIGPIPE, SIG_IGN);
    return program;
}

/* False if the time ran out first. */
static bool await_end(pid_t program, double seconds, const sigset_t *awaited, int *status) {
    double deadline = now() + seconds;
    for (;;) {
        for (pid_t ended; (ended = waitpid(-1, status, WNOHANG)) > 0;) {
            if (ended == program) {
                return true;
            }
        }
        double left = deadline - now();
        if (seconds > 0 && left <= 0) {
            return false;
        }
        struct timespec limit = {(time_t)left, (long)((left - (double)(time_t)left) * 1e9)};
        siginfo_t info;
        int received = sigtimedwait(awaited, &info, seconds > 0 ? &limit : NULL);
        /* What the terminal sends has reached the program already. */
        if (received > 0 && received != SIGCHLD && info.si_code != SI_KERNEL) {
            kill(program, received);
        }
    }
}

static void relay_reports(int alarm_pipe[2], int report_pipe[2]) {
    char bytes[PIPE_BUF] = {0};
    if (write(alarm_pipe[WRITE_END], bytes, sizeof bytes) < 0) {
        return;
    }
    close(report_pipe[WRITE_END]);
    struct pollfd reports = {.fd = report_pipe[READ_END], .events = POLLIN};
    for (ssize_t count; poll(&reports, 1, REPORT_WAIT_MILLIS) > 0 && (count = read(reports.fd, bytes, sizeof bytes)) > 0;) {
        fwrite(bytes, 1, (size_t)count, stderr);
    }
}

static pid_t parent_of(pid_t process) {
    char text[512];
    snprintf(text, sizeof text, "/proc/%d/stat", process);
    FILE *stat = fopen(text, "r");
    if (stat == NULL) {
        return 0;
    }
    text[fread(text, 1, sizeof text - 1, stat)] = '\0';
    fclose(stat);
    const char *end_of_name = strrchr(text, ')');
    pid_t parent;
    return end_of_name != NULL && sscanf(end_of_name, ") %*c %d", &parent) == 1 ? parent : 0;
}

static int kill_children(void) {
    DIR *processes = opendir("/proc");
    if (processes == NULL) {
        fail(EXIT_INTERNAL, "/proc");
    }
    int killed = 0;
    for (struct dirent *entry; (entry = readdir(processes)) != NULL;) {
        pid_t process = atoi(entry->d_name);
        if (process > 0 && parent_of(process) == getpid() && kill(process, SIGKILL) == 0) {
            killed++;
        }
    }
    closedir(processes);
    return killed;
}

/* The children of each child that dies become ours, so this reaches every descendant. */
static void kill_descendants(void) {
    for (int killed; (killed = kill_children()) > 0;) {
        while (killed-- > 0) {
            wait(NULL);
        }
    }
}

static void die_of(int signal_number) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(signal_number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    raise(signal_number);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static _Noreturn void conclude(char **words, int count, int exit_status) {
    char status_text[16];
    snprintf(status_text, sizeof status_text, "%d", exit_status);
    /* The program's own words, which come next, are no longer needed. */
    words[count] = status_text;
    words[count + 1] = NULL;
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execvp(words[0], words);
    fail(EXIT_INTERNAL, words[0]);
}

int main(int argc, char **argv) {
    int word_count = argc > 3 ? atoi(argv[3]) : 0;
    if (word_count < 0 || argc < 5 + word_count) {
        errno = EINVAL;
        fail(EXIT_INTERNAL, "supervise");
    }
    double seconds = atof(argv[1]);
    const char *json_name = argv[2];
    FILE *json = NULL;
    if (*json_name != '\0' && (json = fopen(json_name, "we")) == NULL) {
        fail(EXIT_REFUSED, json_name);
    }
    int alarm_pipe[2] = {-1, -1};
    int report_pipe[2] = {-1, -1};
    if (seconds > 0) {
        announce_pipes(alarm_pipe, report_pipe);
    }
    char **command = argv + 4 + word_count;
    bool emulated = strcmp(basename(command[0]), "heterodyne-x86") == 0;
    FILE *counts = json != NULL && emulated ? announce_counts() : NULL;
    sigset_t awaited;
    pid_t program = start(command, &awaited);

    int status;
    bool ended = await_end(program, seconds, &awaited, &status);
    if (!ended) {
        fprintf(stderr, "heterodyne: timed out after %s s\n", argv[1]);
        relay_reports(alarm_pipe, report_pipe);
        kill_descendants();
    }
    int exit_status = !ended ? EXIT_TIMEOUT : WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    if (json != NULL) {
        fprintf(json, "{\"version\": 1, \"exitStatus\": %d, \"timedOut\": %s", exit_status, ended ? "false" : "true");
        if (counts != NULL) {
            write_counts(counts, json);
        }
        fputs("}\n", json);
        if (fclose(json) != 0) {
            fail(EXIT_REFUSED, json_name);
        }
    }
    if (word_count > 0) {
        conclude(argv + 4, word_count, exit_status);
    }
    if (ended && WIFSIGNALED(status)) {
        die_of(WTERMSIG(status));
    }
    return exit_status;
}
