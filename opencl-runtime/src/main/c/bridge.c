#include "bridge.h"

#include "emulated.h"
#include "jvm.h"
#include "signals.h"
#include "stacks.h"

#include <pthread.h>
#include <stdio.h>

/* CL_OUT_OF_RESOURCES, which every call may return. */
#define UNAVAILABLE (-5)

static pthread_once_t start_once = PTHREAD_ONCE_INIT;
static pthread_key_t attachment;
static struct jvm jvm;
static bool started;
static bool emulated;
static bool forked;

/* Initial-exec storage can be read in a signal handler. */
static __thread bool running_host_code __attribute__((tls_model("initial-exec")));

bool set_running_host_code(bool running) {
    bool before = running_host_code;
    running_host_code = running;
    return before;
}

bool inside_emulator(void) {
    JNIEnv *env;
    return started && !forked && !running_host_code &&
           (*jvm.vm)->GetEnv(jvm.vm, (void **)&env, JNI_VERSION_1_8) == JNI_OK;
}

static void note_fork(void) { forked = true; }

static void detach(void *unused) {
    (void)unused;
    if (forked)
        return;
    sigset_t mask;
    unblock_jvm_signals(&mask);
    (*jvm.vm)->DetachCurrentThread(jvm.vm);
}

static void start(void) {
    pthread_atfork(NULL, NULL, note_fork);
    emulated = is_emulated();
    started = emulated ? start_helpers() : pthread_key_create(&attachment, detach) == 0 && start_jvm(&jvm);
}

static void call_java(void *argument) {
    struct call *call = argument;
    sigset_t host_mask;
    bool mask_changed = unblock_jvm_signals(&host_mask);
    JNIEnv *env = NULL;
    if ((*jvm.vm)->GetEnv(jvm.vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK) {
        JavaVMAttachArgs naming = {JNI_VERSION_1_8, "heterodyne-host", NULL};
        mask_changed = true;
        if ((*jvm.vm)->AttachCurrentThreadAsDaemon(jvm.vm, (void **)&env, &naming) == JNI_OK)
            pthread_setspecific(attachment, env);
        else
            env = NULL;
    }
    if (env) {
        set_running_host_code(false);
        jvalue address = {.j = (jlong)call};
        (*env)->CallStaticVoidMethodA(env, jvm.entry_class, jvm.entry_method, &address);
        /* Java reports its own failures; this is one that struck while it did so. */
        if ((*env)->ExceptionCheck(env))
            (*env)->ExceptionClear(env);
        set_running_host_code(true);
    }
    if (mask_changed)
        pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
}

static void explain_fork(void) {
    static bool explained;
    if (!explained)
        fputs("heterodyne: OpenCL is not available in a process forked after its first use; "
              "fork earlier, or exec after the fork\n",
              stderr);
    explained = true;
}

void forward(struct call *call, enum thread_choice thread) {
    call->status = UNAVAILABLE;
    if (forked) {
        explain_fork();
        return;
    }
    pthread_once(&start_once, start);
    if (!started)
        return;
    if (emulated)
        call_emulator(call, thread);
    else if (thread == CALLER && stack_has_room_for_java())
        call_java(call);
    else
        run_aside(call_java, call);
}

void heterodyne_forward(struct call *call, enum thread_choice thread) { forward(call, thread); }
