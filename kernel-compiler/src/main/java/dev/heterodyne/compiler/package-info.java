/** OpenCL C to IR, and the parts that all code generators share. */
@NullMarked
package dev.heterodyne.compiler;

import org.jspecify.annotations.NullMarked;
