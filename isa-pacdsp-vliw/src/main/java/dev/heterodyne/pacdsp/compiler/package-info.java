/** The PACDSP compiler, from the common IR to an image. */
@NullMarked
package dev.heterodyne.pacdsp.compiler;

import org.jspecify.annotations.NullMarked;
