/* What the parts of the x86 launcher share. Native.java is the other side. */
#pragma once

#include <jni.h>

enum { EXIT_INTERNAL = 125 };

/* Host signals that the emulator keeps: one carries others to Java, one ends a blocked call, and one is HotSpot's. */
enum { RELAY_SIGNAL = 62, KICK_SIGNAL = 63, SUSPEND_SIGNAL = 64 };

/* The environment as it was before the JVM started. */
extern char **first_environment;

/* Gives a negative error number and leaves errno alone, so it also serves where there is no thread-local storage. */
static inline long raw_call(long number, long a, long b, long c, long d, long e, long f) {
    register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
}

/* Call this once the JVM has installed its own handlers. */
void install_signal_handlers(void);

jlong JNICALL call_unless(JNIEnv *, jclass, jlong flag, jlong number, jlong, jlong, jlong, jlong, jlong, jlong);
jlong JNICALL start_proxy(JNIEnv *, jclass, jlong mailbox, jlong stack);
jlong JNICALL fork_emulator(JNIEnv *, jclass, jint handover, jlong ranges, jlong kept, jlong words);
