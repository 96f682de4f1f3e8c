/** Loads programs and runs their kernels over a grid, on all cores. */
@NullMarked
package dev.heterodyne.core.run;

import org.jspecify.annotations.NullMarked;
