#include "guest.h"

#include <spawn.h>
#include <sys/wait.h>

enum { MORE_THAN_A_PIPE_HOLDS = 1 << 18 };

static volatile int children_ended;
static int private = 1;

static void on_child(int signal) { children_ended += signal == SIGCHLD; }

static int status_of(pid_t child) {
    int status;
    return waitpid(child, &status, 0) == child ? status : -1;
}

static void spawned(char *self) {
    pid_t child;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, 6);
    posix_spawn_file_actions_addclose(&actions, STDIN_FILENO);
    SHOW(open("/dev/null", O_RDONLY | O_CLOEXEC));
    SHOW(open("/dev/null", O_RDONLY));
    signal(SIGUSR1, SIG_IGN);
    signal(SIGUSR2, on_child);
    SHOW(posix_spawn(&child, "missing", &actions, NULL, (char *[]){"x", NULL}, environ));
    int script = open("script", O_WRONLY | O_CREAT | O_TRUNC, 0700);
    dprintf(script, "#! %s \t one word \n", self);
    close(script);
    char *words[] = {"lost", "\xfe\n", "", NULL};
    SHOW(posix_spawn(&child, "script", &actions, NULL, words, (char *[]){"MARKER=\xff", NULL}) ?: status_of(child));
    SHOW(fcntl(STDIN_FILENO, F_GETFD) + fcntl(6, F_GETFD));

    if ((child = vfork()) == 0) {
        private = chdir("/") + 2;
        kill(getpid(), SIGTERM);
        _exit(1);
    }
    SHOW(status_of(child));
    SHOW(access("script", F_OK) + private);
}

/* The child runs beside its parent, and never executes another program. */
static void forked(void) {
    int ends[2];
    int *shared = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    char *block = memset(malloc(MORE_THAN_A_PIPE_HOLDS), 3, MORE_THAN_A_PIPE_HOLDS);
    SHOW(pipe(ends));
    pid_t parent = getpid(), child = fork();
    if (child == 0) {
        *shared = private++ + (getppid() == parent);
        if (write(ends[1], block, MORE_THAN_A_PIPE_HOLDS) > 0 && close(ends[1]) == 0)
            for (;;)
                pause();
        _exit(1);
    }
    close(ends[1]);
    long sum = 0;
    for (long count; (count = read(ends[0], block, PAGE)) > 0;)
        sum += count * block[count - 1];
    printf("%ld %d %d\n", sum, *shared, private);
    int status;
    SHOW(kill(child, SIGSTOP) || waitpid(child, &status, WUNTRACED) != child || !WIFSTOPPED(status));
    SHOW(kill(child, SIGCONT) || kill(child, SIGINT));
    SHOW(status_of(child));
    SHOW(wait(NULL));
}

void children(char *self) {
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child, .sa_flags = SA_RESTART | SA_NOCLDSTOP}, NULL);
    signal(SIGINT, SIG_DFL);
    spawned(self);
    forked();
    SHOW(children_ended);
    raise(SIGTERM);
}
