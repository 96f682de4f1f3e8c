/** Writes a plan as a Fortran node program. */
@NullMarked
package dev.heterodyne.parallelizer.spmd.emit;

import org.jspecify.annotations.NullMarked;
