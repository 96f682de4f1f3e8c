/** HSAIL to IR. */
@NullMarked
package dev.heterodyne.hsail.lift;

import org.jspecify.annotations.NullMarked;
