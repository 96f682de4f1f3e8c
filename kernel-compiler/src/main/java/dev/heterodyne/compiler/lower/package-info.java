/** Links LLVM modules and lowers them to the core IR. */
@NullMarked
package dev.heterodyne.compiler.lower;

import org.jspecify.annotations.NullMarked;
