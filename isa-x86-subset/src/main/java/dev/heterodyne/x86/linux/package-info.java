/** A Linux process on the emulated processor. See docs/x86.md. */
@NullMarked
package dev.heterodyne.x86.linux;

import org.jspecify.annotations.NullMarked;
