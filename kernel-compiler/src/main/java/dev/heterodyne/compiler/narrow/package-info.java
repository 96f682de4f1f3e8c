/** Fits the IR to machines whose integers and addresses have 32 bits. */
@NullMarked
package dev.heterodyne.compiler.narrow;

import org.jspecify.annotations.NullMarked;
