#include "guest.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

enum { WORKERS = 3, ROUNDS = 2000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER, robust;
static long under_lock;
static atomic_long atomically;
static __thread long own = 5;

static void *count(void *unused) {
    (void)unused;
    for (int i = 0; i < ROUNDS; i++) {
        pthread_mutex_lock(&lock);
        under_lock++;
        pthread_mutex_unlock(&lock);
        atomically++;
        own++;
    }
    return (void *)(own + (gettid() == getpid()));
}

static void *wait_for_signal(void *set) { return (void *)(long)sigwaitinfo(set, NULL); }

static void *sleep_long(void *unused) {
    pause();
    return unused;
}

static void *abandon_lock(void *unused) {
    pthread_mutex_lock(&robust);
    return unused;
}

static pthread_t start(void *(*work)(void *), void *argument) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, argument);
    return thread;
}

static void *join(pthread_t thread) {
    void *result;
    pthread_join(thread, &result);
    return result;
}

static void *outlive_first(void *first) {
    join((pthread_t)first);
    puts("the last thread ends the process");
    exit(9);
}

void threads(void) {
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        workers[i] = start(count, NULL);
    for (int i = 0; i < WORKERS; i++)
        SHOW(join(workers[i]));
    SHOW(under_lock + atomically + own + (gettid() == getpid()));

    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGINT);
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    pthread_t thread = start(wait_for_signal, &set);
    kill(getpid(), SIGINT);
    SHOW(join(thread));

    thread = start(sleep_long, NULL);
    usleep(10000);
    SHOW(pthread_cancel(thread) ?: join(thread) == PTHREAD_CANCELED);

    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&robust, &attributes);
    join(start(abandon_lock, NULL));
    SHOW(pthread_mutex_lock(&robust));

    pthread_attr_t first;
    void *stack;
    size_t size;
    SHOW(pthread_getattr_np(pthread_self(), &first) || pthread_attr_getstack(&first, &stack, &size));
    SHOW((size_t)((char *)&size - (char *)stack) < size);

    start(outlive_first, (void *)pthread_self());
    pthread_exit(NULL);
}
