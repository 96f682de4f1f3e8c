/** Sequential C and Fortran 77 to parallel programs. */
@NullMarked
package dev.heterodyne.parallelizer;

import org.jspecify.annotations.NullMarked;
