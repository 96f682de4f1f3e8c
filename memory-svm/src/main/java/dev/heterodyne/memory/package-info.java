/** The address space that the host and every agent share. */
@NullMarked
package dev.heterodyne.memory;

import org.jspecify.annotations.NullMarked;
