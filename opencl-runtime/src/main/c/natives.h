/* What Java asks of the host's process. */
#pragma once

#include <jni.h>

void register_natives(JNIEnv *env, jclass entry);
