#include "natives.h"

#include "bridge.h"

#include <errno.h>
#include <fenv.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Every OpenCL callback takes at most four words and returns nothing. */
static void JNICALL invoke(JNIEnv *env, jclass class, jlong function, jlong a, jlong b, jlong c, jlong d) {
    (void)env;
    (void)class;
    fenv_t java_modes;
    fegetenv(&java_modes);
    bool before = set_running_host_code(true);
    ((void (*)(jlong, jlong, jlong, jlong))function)(a, b, c, d);
    set_running_host_code(before);
    fesetenv(&java_modes);
}

/* Going through the host's own FILE keeps a kernel's output in order with what the host has buffered. */
static void JNICALL write_output(JNIEnv *env, jclass class, jbyteArray text) {
    (void)class;
    jbyte *bytes = (*env)->GetByteArrayElements(env, text, NULL);
    if (!bytes)
        return;
    fwrite(bytes, 1, (size_t)(*env)->GetArrayLength(env, text), stdout);
    fflush(stdout);
    (*env)->ReleaseByteArrayElements(env, text, bytes, JNI_ABORT);
}

/* Unlike Java's copies, this is fast from the first call and never holds up a safepoint. */
static void JNICALL move(JNIEnv *env, jclass class, jlong to, jlong from, jlong size) {
    (void)env;
    (void)class;
    memmove((void *)to, (const void *)from, (size_t)size);
}

static jlong JNICALL system_call(JNIEnv *env, jclass class, jint number, jlong a, jlong b, jlong c, jlong d, jlong e) {
    (void)env;
    (void)class;
    long result = syscall(number, a, b, c, d, e, 0L);
    return result == -1 ? -errno : result;
}

void register_natives(JNIEnv *env, jclass entry) {
    static const JNINativeMethod methods[] = {
        {"invoke", "(JJJJJ)V", (void *)invoke},
        {"move", "(JJJ)V", (void *)move},
        {"systemCall", "(IJJJJJ)J", (void *)system_call},
        {"writeOutput", "([B)V", (void *)write_output},
    };
    (*env)->RegisterNatives(env, entry, methods, sizeof methods / sizeof *methods);
}
