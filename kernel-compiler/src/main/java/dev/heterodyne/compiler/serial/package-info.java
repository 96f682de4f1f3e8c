/** Kernel serialization, for machines with one thread of control: a work-group becomes loops between barriers. */
@NullMarked
package dev.heterodyne.compiler.serial;

import org.jspecify.annotations.NullMarked;
