/* Starts a JVM in the host's process, or joins the one that is there. */
#pragma once

#include <jni.h>
#include <stdbool.h>

struct jvm {
    JavaVM *vm;
    jclass entry_class;
    jmethodID entry_method;
};

/* Says on standard error why it failed, if it does. */
bool start_jvm(struct jvm *jvm);
