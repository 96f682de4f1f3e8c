/** Runs the machine's clang. */
@NullMarked
package dev.heterodyne.compiler.clang;

import org.jspecify.annotations.NullMarked;
