/** Both ends of printf: the records that a kernel writes, and the text that the host makes of them. */
@NullMarked
package dev.heterodyne.compiler.printf;

import org.jspecify.annotations.NullMarked;
