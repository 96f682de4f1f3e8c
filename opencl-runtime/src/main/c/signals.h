/* Keeps the host's signals behaving as they would without a JVM in the process. */
#pragma once

#include <signal.h>
#include <stdbool.h>

/* Call these around the start of the JVM. */
void save_host_signals(void);
void restore_host_signals(void);

/* Unblocks the faults that compiled Java relies on. Gives the mask as it was, and whether it has changed. */
bool unblock_jvm_signals(sigset_t *before);
