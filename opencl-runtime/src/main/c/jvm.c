#include "jvm.h"

#include "bridge.h"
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

/* What makes the JVM a quiet guest. jvm.options and HETERODYNE_JVM_OPTIONS come later and so override them. */
static char *const guest_options[] = {
    "-Xrs",
    "-Xlog:disable",
    "-XX:-UsePerfData",
    "-XX:-MaxFDLimit",
    "-XX:+DisableAttachMechanism",
    "-XX:+UseSerialGC",
    "-Xms64m",
    "-Xmx2g",
    "-XX:+UnlockExperimentalVMOptions",
    /* The guard would cut the host's main stack short. */
    "-XX:+DisablePrimordialThreadGuardPages",
    /* Twenty times the defaults: a kernel would otherwise queue for C2 behind the code that translated it. */
    "-XX:Tier4InvocationThreshold=100000",
    "-XX:Tier4MinInvocationThreshold=12000",
    "-XX:Tier4CompileThreshold=300000",
    "-XX:Tier4BackEdgeThreshold=800000",
    "-XX:CompileCommand=quiet",
    "-XX:CompileCommand=CompileThresholdScaling,dev.heterodyne.core.jvm.ScalarCode*::run,0.03",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-AOTReplayTraining",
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

/* Standard output is the host's, and it has no interest in our directive having been read. */
static jint JNICALL print_for_jvm(FILE *stream, const char *format, va_list arguments) {
    char *text;
    int length = vasprintf(&text, format, arguments);
    if (length < 0)
        return length;
    if (!strstr(text, "compiler directives added"))
        fputs(text, stream == stdout ? stderr : stream);
    free(text);
    return length;
}

/* Options meant for the user's Java programs could stop our JVM, and it would announce them. Exchanging pointers
 * hides them without setenv, which would race with the host's threads. A second call brings them back. */
static void toggle_foreign_options(void) {
    static struct {
        const char *prefix;
        char *stand_in;
        char *hidden;
    } variables[] = {{"JAVA_TOOL_OPTIONS=", "HETERODYNE_HIDDEN_1=", NULL},
                     {"_JAVA_OPTIONS=", "HETERODYNE_HIDDEN_2=", NULL}};
    for (char **entry = environ; entry && *entry; entry++) {
        for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
            if (*entry == variables[i].stand_in) {
                *entry = variables[i].hidden;
            } else if (!variables[i].hidden && strncmp(*entry, variables[i].prefix, strlen(variables[i].prefix)) == 0) {
                variables[i].hidden = *entry;
                *entry = variables[i].stand_in;
            }
        }
    }
}

static struct strings all_options(const struct installation *installation) {
    struct strings options = {0};
    append(&options, formatted("-Djava.class.path=%s", joined(&installation->jars, ":")));
    for (size_t i = 0; i < sizeof guest_options / sizeof *guest_options; i++)
        append(&options, guest_options[i]);
    /* It keeps C1 from spending as long on vector code as C2 then does. */
    append(&options, formatted("-XX:CompilerDirectivesFile=%s", installation->directives));
#ifdef __x86_64__
    /* HotSpot leaves AVX-512 off on early Skylake, where kernels gain from it as they do elsewhere. */
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        append(&options, "-XX:UseAVX=3");
#endif
    if (installation->aot_cache)
        append(&options, formatted("-XX:AOTCache=%s", installation->aot_cache));
    for (size_t i = 0; i < installation->jvm_options.count; i++)
        append(&options, installation->jvm_options.items[i]);
    const char *extra = getenv("HETERODYNE_JVM_OPTIONS");
    char *rest = formatted("%s", extra ? extra : "");
    for (char *option; (option = strsep(&rest, " \t\r\n"));)
        if (*option)
            append(&options, option);
    append(&options, formatted("-Xss%dm", JAVA_STACK_MEBIBYTES));
    return options;
}

static JNIEnv *create_jvm(struct jvm *jvm, const struct installation *installation) {
    void *libjvm = dlopen(installation->libjvm, RTLD_NOW | RTLD_GLOBAL);
    if (!libjvm) {
        fprintf(stderr, "heterodyne: cannot load the Java runtime: %s\n", dlerror());
        return NULL;
    }
    struct strings texts = all_options(installation);
    JavaVMOption options[2 + texts.count];
    options[0] = (JavaVMOption){"vfprintf", (void *)print_for_jvm};
    options[1] = (JavaVMOption){"abort", (void *)before_abort};
    for (size_t i = 0; i < texts.count; i++)
        options[2 + i] = (JavaVMOption){texts.items[i], NULL};
    JavaVMInitArgs arguments = {JNI_VERSION_1_8, (jint)(2 + texts.count), options, JNI_FALSE};
    jint (*create)(JavaVM **, JNIEnv **, JavaVMInitArgs *) = dlsym(libjvm, "JNI_CreateJavaVM");
    JNIEnv *env;
    if (create(&jvm->vm, &env, &arguments) != JNI_OK) {
        fputs("heterodyne: the Java runtime could not start\n", stderr);
        return NULL;
    }
    /* Loading this class resets SIGCHLD, so it must happen before the host's handler is put back. */
    (*env)->FindClass(env, "java/lang/ProcessImpl");
    (*env)->ExceptionClear(env);
    return env;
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
    jmethodID start = (*env)->GetStaticMethodID(env, entry, "start", "(J)Z");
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
        if (!(env = create_jvm(jvm, &installation)))
            return false;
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
