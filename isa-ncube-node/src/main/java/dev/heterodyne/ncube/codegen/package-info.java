/** Turns the IR into the node's instructions. */
@NullMarked
package dev.heterodyne.ncube.codegen;

import org.jspecify.annotations.NullMarked;
