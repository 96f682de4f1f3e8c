/** Decides which nodes run each statement, and what must travel for that. */
@NullMarked
package dev.heterodyne.parallelizer.spmd.plan;

import org.jspecify.annotations.NullMarked;
