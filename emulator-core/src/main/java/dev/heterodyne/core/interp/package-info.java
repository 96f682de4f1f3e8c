/** The interpreter: the first tier for cold kernels, and the oracle for the others. */
@NullMarked
package dev.heterodyne.core.interp;

import org.jspecify.annotations.NullMarked;
