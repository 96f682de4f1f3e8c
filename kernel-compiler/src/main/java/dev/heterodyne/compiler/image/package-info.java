/** Images and samplers: their formats, what a kernel is told about them, and the IR that reads and writes them. */
@NullMarked
package dev.heterodyne.compiler.image;

import org.jspecify.annotations.NullMarked;
