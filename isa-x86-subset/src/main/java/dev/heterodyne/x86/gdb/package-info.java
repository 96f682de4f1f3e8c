/** A stub for GDB's remote protocol, which "Debugging with GDB" specifies in its appendix E. See docs/gdb.md. */
@NullMarked
package dev.heterodyne.x86.gdb;

import org.jspecify.annotations.NullMarked;
