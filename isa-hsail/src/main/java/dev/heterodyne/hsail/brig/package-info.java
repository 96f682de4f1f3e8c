/** BRIG, the binary form of HSAIL. */
@NullMarked
package dev.heterodyne.hsail.brig;

import org.jspecify.annotations.NullMarked;
