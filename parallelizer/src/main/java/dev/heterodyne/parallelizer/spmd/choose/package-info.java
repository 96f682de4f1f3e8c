/** Chooses distributions by a cost model, and writes them as directives. */
@NullMarked
package dev.heterodyne.parallelizer.spmd.choose;

import org.jspecify.annotations.NullMarked;
