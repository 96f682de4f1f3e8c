/** Brings the IR down to what the core can do: integers of 32 bits, guards, and its special operations. */
@NullMarked
package dev.heterodyne.pacdsp.compiler.lower;

import org.jspecify.annotations.NullMarked;
