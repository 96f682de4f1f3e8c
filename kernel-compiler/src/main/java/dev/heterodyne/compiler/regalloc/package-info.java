/** Register allocation and the way out of SSA, for any target. */
@NullMarked
package dev.heterodyne.compiler.regalloc;

import org.jspecify.annotations.NullMarked;
