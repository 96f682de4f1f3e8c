/** The PACDUO as an agent. */
@NullMarked
package dev.heterodyne.pacdsp;

import org.jspecify.annotations.NullMarked;
