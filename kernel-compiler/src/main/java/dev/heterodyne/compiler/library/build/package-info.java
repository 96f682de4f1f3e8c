/** Compiles the device library during the build. */
@NullMarked
package dev.heterodyne.compiler.library.build;

import org.jspecify.annotations.NullMarked;
