/** Repeats each launch on another executor, and compares what the two leave in memory. */
@NullMarked
package dev.heterodyne.analysis.compare;

import org.jspecify.annotations.NullMarked;
