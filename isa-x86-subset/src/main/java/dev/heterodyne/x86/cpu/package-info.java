/** The state of an x86-64 processor. It knows no operating system. */
@NullMarked
package dev.heterodyne.x86.cpu;

import org.jspecify.annotations.NullMarked;
