/** The meaning of each instruction, by family. */
@NullMarked
package dev.heterodyne.x86.lift;

import org.jspecify.annotations.NullMarked;
