/* Creates a JVM with the installation's classes and options. The x86 launcher uses this too. */
#pragma once

#include "installation.h"

#include <jni.h>

/* Call this before and after create_jvm. */
void toggle_foreign_options(void);

/* The tuning options end with NULL. Says on standard error why it failed, if it does. */
JNIEnv *create_jvm(JavaVM **vm, const struct installation *installation, char *const *tuning,
                   void (*before_abort)(void));
