/** Loop optimisations: unrolling, pointers that step, and the loop branch. */
@NullMarked
package dev.heterodyne.pacdsp.compiler.loop;

import org.jspecify.annotations.NullMarked;
