/** The host's half of device enqueue, for any agent. The kernels' half is enqueue.cl in the device library. */
@NullMarked
package dev.heterodyne.hsa.enqueue;

import org.jspecify.annotations.NullMarked;
