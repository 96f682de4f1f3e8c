/** What Fortran statements and procedures read and write, and their loops in the common representation. */
@NullMarked
package dev.heterodyne.parallelizer.fortran.flow;

import org.jspecify.annotations.NullMarked;
