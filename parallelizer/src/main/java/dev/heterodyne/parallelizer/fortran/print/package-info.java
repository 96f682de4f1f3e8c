/** Writes units as fixed-form source that gfortran accepts, and that reads back as the same tree. */
@NullMarked
package dev.heterodyne.parallelizer.fortran.print;

import org.jspecify.annotations.NullMarked;
