/* A guest that does what most do, so that the emulated CPU's start-up cache holds the classes for it. */
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { COUNT = 6000 };

static void on_signal(int signal) { (void)signal; }

static int compare(const void *left, const void *right) { return strcmp(left, right); }

static void *work(void *unused) {
    static char lines[COUNT][32];
    for (int i = 0; i < COUNT; i++)
        snprintf(lines[i], sizeof lines[i], "%g %Lg", sin(i) * sqrt(i) + (float)i / 3, expl(i % 7));
    qsort(lines, COUNT, sizeof *lines, compare);
    puts(lines[0]);
    return unused;
}

int main(void) {
    signal(SIGUSR1, on_signal);
    raise(SIGUSR1);
    free(realloc(malloc(1 << 20), 1 << 22));
    poll(&(struct pollfd){dup(STDOUT_FILENO), POLLOUT, 0}, 1, isatty(STDOUT_FILENO));
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    return pthread_join(thread, NULL) || time(NULL) < 0;
}
