/** From sequential Fortran to HPF, and from HPF to a node program. */
@NullMarked
package dev.heterodyne.parallelizer.spmd;

import org.jspecify.annotations.NullMarked;
