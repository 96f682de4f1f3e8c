/** The step of the project's build that compiles the math library. Nothing here is used at run time. */
@NullMarked
package dev.heterodyne.compiler.math.build;

import org.jspecify.annotations.NullMarked;
