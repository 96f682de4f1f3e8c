/** Runs sequential machine code of any instruction set: interpreted while cold, and then in compiled regions. */
@NullMarked
package dev.heterodyne.core.cpu;

import org.jspecify.annotations.NullMarked;
