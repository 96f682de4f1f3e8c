/* What GdbTest debugs. Without an argument it goes through its stations and exits with the value of "status". */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { WORKERS = 3, ROUNDS = 4 };

int answer = 42, status = 3, watched, peeked = 7, arrivals;
volatile int spinning = 1;
static int pipe_ends[2];
static pthread_barrier_t start;

double scale(double value, int times) {
    double scaled = value * times;
    return scaled;
}

void station(void) {}

static void *wait_for_byte(void *unused) {
    (void)unused;
    pthread_barrier_wait(&start);
    /* The kernel's write is not one that a watchpoint sees. */
    if (read(pipe_ends[0], &watched, 1) != 1) status = 99;
    return NULL;
}

void arrive(void) { __atomic_fetch_add(&arrivals, 1, __ATOMIC_SEQ_CST); }

static void *work(void *unused) {
    for (int round = 0; round < ROUNDS; round++) arrive();
    return unused;
}

static void handle(int number) { printf("handled %d\n", number); }

static void misbehave(void) {
    signal(SIGUSR1, handle);
    signal(SIGUSR2, handle);
    raise(SIGUSR1);
    raise(SIGUSR1);
    station();
    fflush(stdout);
    *(volatile int *)16 = 1;
}

static void spin(void) {
    puts("spinning");
    fflush(stdout);
    while (spinning) {}
}

static void go_through_stations(void) {
    pthread_t reader, workers[WORKERS];
    printf("%g\n", scale(1.5, answer));
    /* By the time that it writes, the loop is hot. */
    for (int i = 0; i < 300000; i++) {
        if (i == 299999) watched = i;
    }
    answer = peeked;

    if (pipe(pipe_ends) != 0) return;
    pthread_barrier_init(&start, NULL, 2);
    pthread_create(&reader, NULL, wait_for_byte, NULL);
    pthread_barrier_wait(&start);
    usleep(50000);
    station();
    if (write(pipe_ends[1], "x", 1) != 1) return;
    pthread_join(reader, NULL);

    for (int i = 0; i < WORKERS; i++) pthread_create(&workers[i], NULL, work, NULL);
    for (int i = 0; i < WORKERS; i++) pthread_join(workers[i], NULL);
    printf("%d arrivals\n", arrivals);
}

int main(int argc, char **argv) {
    if (argc == 1) go_through_stations();
    else if (strcmp(argv[1], "spin") == 0) spin();
    else misbehave();
    return status;
}
