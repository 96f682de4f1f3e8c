/* Stacks and threads on which Java can run. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* The JVM's -Xss, which is also how deep it believes the main thread's stack to be at most. */
#define JAVA_STACK_MEBIBYTES 16

/* False on a small or nearly full stack, and on one that is not the thread's own, such as a coroutine's. */
bool stack_has_room_for_java(void);

/* Starts a thread with a deep stack, default floating-point modes and the host's signals blocked. */
bool start_clean_thread(pthread_t *thread, void (*work)(void *), void *argument);

/* Does the work on such a thread, and waits for it. It does nothing if no thread can be had. */
void run_aside(void (*work)(void *), void *argument);
