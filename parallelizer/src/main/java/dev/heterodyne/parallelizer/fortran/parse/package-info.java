/** Reads fixed-form Fortran 77 with HPF. {@link dev.heterodyne.parallelizer.fortran.parse.FortranReader} is the way in. */
@NullMarked
package dev.heterodyne.parallelizer.fortran.parse;

import org.jspecify.annotations.NullMarked;
