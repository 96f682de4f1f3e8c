/** The loop representation that both front ends make, and that the analysis reads. */
@NullMarked
package dev.heterodyne.parallelizer.loop;

import org.jspecify.annotations.NullMarked;
