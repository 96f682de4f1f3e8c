/** OpenCL C's built-in functions, written as IR at the place of each call. */
@NullMarked
package dev.heterodyne.compiler.builtins;

import org.jspecify.annotations.NullMarked;
