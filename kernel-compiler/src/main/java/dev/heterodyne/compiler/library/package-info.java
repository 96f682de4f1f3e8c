/** Finds the built-in functions that are written in OpenCL C. */
@NullMarked
package dev.heterodyne.compiler.library;

import org.jspecify.annotations.NullMarked;
