/** Turns a planned kernel into JVM code. One translator serves the scalar path and the SIMD path. */
@NullMarked
package dev.heterodyne.core.translate;

import org.jspecify.annotations.NullMarked;
