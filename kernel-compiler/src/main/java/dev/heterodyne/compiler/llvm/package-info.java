/** Reads the LLVM IR text that clang 14 and later write for the spir64 target. */
@NullMarked
package dev.heterodyne.compiler.llvm;

import org.jspecify.annotations.NullMarked;
