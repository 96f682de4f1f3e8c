/** Decides which loops are parallel, and says why. */
@NullMarked
package dev.heterodyne.parallelizer.analysis;

import org.jspecify.annotations.NullMarked;
