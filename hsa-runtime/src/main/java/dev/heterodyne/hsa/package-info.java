/** Agents, AQL queues, signals and the platform description. */
@NullMarked
package dev.heterodyne.hsa;

import org.jspecify.annotations.NullMarked;
