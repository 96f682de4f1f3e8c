/**
 * A cube spread over the processes that {@code mpiexec} started. Each holds a share of the nodes. The first also keeps
 * virtual time and the messages, so the outcome is the same as in one process.
 */
@NullMarked
package dev.heterodyne.ncube.spread;

import org.jspecify.annotations.NullMarked;
