/** Compiles Fortran to C that calls our run-time library, and from there to the cube's nodes. */
@NullMarked
package dev.heterodyne.parallelizer.fortran.c;

import org.jspecify.annotations.NullMarked;
