/** The rules of a valid module, which the readers of BRIG and of text share. */
@NullMarked
package dev.heterodyne.hsail.valid;

import org.jspecify.annotations.NullMarked;
