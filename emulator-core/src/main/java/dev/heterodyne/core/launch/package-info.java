/** What every way of running a kernel shares: its memory layout, the bounds of a launch, and a thread's state. */
@NullMarked
package dev.heterodyne.core.launch;

import org.jspecify.annotations.NullMarked;
