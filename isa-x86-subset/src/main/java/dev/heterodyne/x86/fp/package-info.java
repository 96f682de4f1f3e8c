/** The floating-point units of an x86-64 processor, in software. One arithmetic serves all three formats. */
@NullMarked
package dev.heterodyne.x86.fp;

import org.jspecify.annotations.NullMarked;
