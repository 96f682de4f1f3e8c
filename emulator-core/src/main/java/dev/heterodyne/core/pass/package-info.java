/** Transformations of a function. Each takes and leaves well-formed IR. */
@NullMarked
package dev.heterodyne.core.pass;

import org.jspecify.annotations.NullMarked;
