/* Carries a call from any thread of the host into Java. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define EXPORTED __attribute__((visibility("default")))

/* One call of the API. Java reads it in place: see Arguments.java. */
struct call {
    uint64_t slot;
    int64_t status;
    uint64_t result;
    uint64_t words[14];
};

enum thread_choice { CALLER, ASIDE };

typedef void (*any_function)(void);

extern const any_function dispatch_table[];

/* Sets the call's status and result. The first call starts the JVM. */
void forward(struct call *call, enum thread_choice thread);

/* The same for libhsa-runtime64.so, which shares this library's JVM. */
EXPORTED void heterodyne_forward(struct call *call, enum thread_choice thread);

/* Whether this thread is running the emulator's code rather than the host's. */
bool inside_emulator(void);

/* Tells inside_emulator that this thread enters or leaves host code, and returns the previous answer. */
bool set_running_host_code(bool running);
