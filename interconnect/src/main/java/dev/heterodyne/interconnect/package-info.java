/** Virtual time, in picoseconds, and what a transfer costs on a bus or a network. */
@NullMarked
package dev.heterodyne.interconnect;

import org.jspecify.annotations.NullMarked;
