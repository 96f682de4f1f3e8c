#include "jvm.h"

#include "bridge.h"
#include "creation.h"
#include "installation.h"
#include "natives.h"
#include "signals.h"
#include "stacks.h"

#include <dlfcn.h>
#include <locale.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define ENTRY_CLASS "dev/heterodyne/opencl/NativeEntry"
#define ENTRY_CLASS_NAME "dev.heterodyne.opencl.NativeEntry"

static char *const tuning[] = {
    "-Xms64m",
    "-Xmx2g",
    "-XX:+UseSerialGC",
    /* Only a full collection frees the code of released programs. This brings one for every thousand or so. */
    "-XX:MetaspaceSize=8m",
    /* Twenty times the defaults: a kernel would otherwise queue for C2 behind the code that translated it. */
    "-XX:Tier4InvocationThreshold=100000",
    "-XX:Tier4CompileThreshold=300000",
    "-XX:Tier4BackEdgeThreshold=800000",
    /* A kernel is compiled whole after a few calls, before each of its loops asks for a copy of its own. */
    "-XX:Tier4MinInvocationThreshold=100",
    "-XX:CompileCommand=CompileThresholdScaling,dev.heterodyne.core.jvm.ScalarCode*::run,0.03",
    "-XX:-AOTReplayTraining",
    NULL,
};

static sem_t outcome_known;
static bool outcome_posted;
static bool succeeded;

static void post_outcome(bool success) {
    succeeded = success;
    outcome_posted = true;
    sem_post(&outcome_known);
}

/* The JVM ends the process when it cannot start. The host is only to lose a platform, so that thread stops here. */
static void JNICALL before_abort(void) {
    if (outcome_posted)
        return;
    fputs("heterodyne: the Java runtime could not start\n", stderr);
    post_outcome(false);
    for (;;)
        pause();
}

static JavaVM *find_running_jvm(void) {
    void *libjvm = dlopen("libjvm.so", RTLD_LAZY | RTLD_NOLOAD);
    if (!libjvm)
        return NULL;
    jint (*list)(JavaVM **, jsize, jsize *) = dlsym(libjvm, "JNI_GetCreatedJavaVMs");
    JavaVM *vm;
    jsize count;
    return list(&vm, 1, &count) == JNI_OK && count > 0 ? vm : NULL;
}

/* These two do nothing once an exception is pending, so that a sequence of them needs one check at its end. */
static jobject construct(JNIEnv *env, const char *type, const char *signature, jobject first, jobject second) {
    if ((*env)->ExceptionCheck(env))
        return NULL;
    jclass class = (*env)->FindClass(env, type);
    return (*env)->NewObject(env, class, (*env)->GetMethodID(env, class, "<init>", signature), first, second);
}

static jobject invoke(JNIEnv *env, jobject target, const char *name, const char *signature, jobject argument) {
    if ((*env)->ExceptionCheck(env))
        return NULL;
    jmethodID method = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, target), name, signature);
    return (*env)->CallObjectMethod(env, target, method, argument);
}

/* Our jars get a class loader of their own, so that they and the host's cannot disturb each other. */
static jclass load_entry_apart(JNIEnv *env, const struct strings *jars) {
    jobjectArray urls = (*env)->NewObjectArray(env, (jsize)jars->count, (*env)->FindClass(env, "java/net/URL"), NULL);
    for (size_t i = 0; i < jars->count; i++) {
        jstring path = (*env)->NewStringUTF(env, jars->items[i]);
        jobject file = construct(env, "java/io/File", "(Ljava/lang/String;)V", path, NULL);
        jobject uri = invoke(env, file, "toURI", "()Ljava/net/URI;", NULL);
        jobject url = invoke(env, uri, "toURL", "()Ljava/net/URL;", NULL);
        if ((*env)->ExceptionCheck(env))
            return NULL;
        (*env)->SetObjectArrayElement(env, urls, (jsize)i, url);
    }
    jstring name = (*env)->NewStringUTF(env, ENTRY_CLASS_NAME);
    jobject loader = construct(env, "java/net/URLClassLoader", "([Ljava/net/URL;Ljava/lang/ClassLoader;)V", urls, NULL);
    return invoke(env, loader, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", name);
}

static bool is_suitable(JNIEnv *env, jclass entry) {
    jmethodID check = entry ? (*env)->GetStaticMethodID(env, entry, "isJvmSuitable", "()Z") : NULL;
    return check && (*env)->CallStaticBooleanMethod(env, entry, check) && !(*env)->ExceptionCheck(env);
}

static bool start_platform(struct jvm *jvm, JNIEnv *env, jclass entry) {
    register_natives(env, entry);
    jvm->entry_class = (*env)->NewGlobalRef(env, entry);
    jvm->entry_method = (*env)->GetStaticMethodID(env, entry, "call", "(J)V");
    jmethodID start = (*env)->GetStaticMethodID(env, entry, "startNatively", "(J)Z");
    return (*env)->CallStaticBooleanMethod(env, entry, start, (jlong)dispatch_table) && !(*env)->ExceptionCheck(env);
}

static bool join_or_create(struct jvm *jvm) {
    struct installation installation;
    if (!find_installation(&installation))
        return false;
    JNIEnv *env;
    jclass entry;
    jvm->vm = find_running_jvm();
    bool joining = jvm->vm != NULL;
    if (joining) {
        if ((*jvm->vm)->AttachCurrentThreadAsDaemon(jvm->vm, (void **)&env, NULL) != JNI_OK)
            return false;
        entry = load_entry_apart(env, &installation.jars);
    } else {
        if (!(env = create_jvm(&jvm->vm, &installation, tuning, before_abort)))
            return false;
        /* Loading this class resets SIGCHLD, so it must happen before the host's handler is put back. */
        (*env)->FindClass(env, "java/lang/ProcessImpl");
        (*env)->ExceptionClear(env);
        entry = (*env)->FindClass(env, ENTRY_CLASS);
    }
    bool suitable = is_suitable(env, entry);
    if (!suitable && joining)
        fprintf(stderr, "heterodyne: this process's JVM cannot host the platform. It needs Java 25, started with: %s\n",
                joined(&installation.jvm_options, " "));
    else if (!suitable)
        fprintf(stderr, "heterodyne: the installation is damaged: %s cannot run %s\n", installation.libjvm,
                joined(&installation.jars, ":"));
    bool running = suitable && start_platform(jvm, env, entry);
    (*env)->ExceptionClear(env);
    (*jvm->vm)->DetachCurrentThread(jvm->vm);
    return running;
}

static void start_and_post(void *jvm) {
    sigset_t mask;
    unblock_jvm_signals(&mask);
    post_outcome(join_or_create(jvm));
}

bool start_jvm(struct jvm *jvm) {
    bool creating = !find_running_jvm();
    /* The JVM sets the process's locale from the environment. */
    char *locale = formatted("%s", setlocale(LC_ALL, NULL));
    if (creating) {
        save_host_signals();
        toggle_foreign_options();
    }
    sem_init(&outcome_known, 0, 0);
    pthread_t thread;
    if (start_clean_thread(&thread, start_and_post, jvm)) {
        pthread_detach(thread);
        while (sem_wait(&outcome_known) != 0) {
            /* Interrupted by one of the host's signals. */
        }
    }
    if (creating) {
        toggle_foreign_options();
        restore_host_signals();
        setlocale(LC_ALL, locale);
    }
    free(locale);
    return succeeded;
}
