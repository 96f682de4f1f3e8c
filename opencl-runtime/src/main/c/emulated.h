/* The way into Java when the program, and this library with it, runs on our own x86 CPU. See GuestEntry.java. */
#pragma once

#include "bridge.h"

bool is_emulated(void);

/* Starts the threads that run callbacks and print for kernels. */
bool start_helpers(void);

void call_emulator(struct call *call, enum thread_choice thread);
