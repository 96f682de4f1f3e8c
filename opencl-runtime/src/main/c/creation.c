#include "creation.h"

#include "stacks.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What makes the JVM a quiet guest. jvm.options and HETERODYNE_JVM_OPTIONS come later and so override them. */
static char *const guest_options[] = {
    "-Xrs",
    "-Xlog:disable",
    "-XX:-UsePerfData",
    "-XX:-MaxFDLimit",
    "-XX:+DisableAttachMechanism",
    "-XX:+UnlockExperimentalVMOptions",
    /* The guard would cut the host's main stack short. */
    "-XX:+DisablePrimordialThreadGuardPages",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:CompileCommand=quiet",
    /* Stack maps, and checking them, take a quarter of the translator's time. The tests keep both. */
    "-XX:-BytecodeVerificationRemote",
    "-Dheterodyne.unverified=true",
};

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
void toggle_foreign_options(void) {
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

static struct strings all_options(const struct installation *installation, char *const *tuning) {
    struct strings options = {0};
    append(&options, formatted("-Djava.class.path=%s", joined(&installation->jars, ":")));
    for (size_t i = 0; i < sizeof guest_options / sizeof *guest_options; i++)
        append(&options, guest_options[i]);
    while (*tuning)
        append(&options, *tuning++);
    /* It keeps C1 from vector code, which only C2 can speed up, and C2 from the scalar code that fills the wait. */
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

JNIEnv *create_jvm(JavaVM **vm, const struct installation *installation, char *const *tuning,
                   void (*before_abort)(void)) {
    void *libjvm = dlopen(installation->libjvm, RTLD_NOW | RTLD_GLOBAL);
    if (!libjvm) {
        fprintf(stderr, "heterodyne: cannot load the Java runtime: %s\n", dlerror());
        return NULL;
    }
    struct strings texts = all_options(installation, tuning);
    JavaVMOption options[2 + texts.count];
    options[0] = (JavaVMOption){"vfprintf", (void *)print_for_jvm};
    options[1] = (JavaVMOption){"abort", (void *)before_abort};
    for (size_t i = 0; i < texts.count; i++)
        options[2 + i] = (JavaVMOption){texts.items[i], NULL};
    JavaVMInitArgs arguments = {JNI_VERSION_1_8, (jint)(2 + texts.count), options, JNI_FALSE};
    jint (*create)(JavaVM **, JNIEnv **, JavaVMInitArgs *) = dlsym(libjvm, "JNI_CreateJavaVM");
    JNIEnv *env;
    if (create(vm, &env, &arguments) != JNI_OK) {
        fputs("heterodyne: the Java runtime could not start\n", stderr);
        return NULL;
    }
    return env;
}
