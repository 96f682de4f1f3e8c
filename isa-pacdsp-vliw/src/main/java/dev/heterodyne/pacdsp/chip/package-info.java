/** The PACDUO chip: DSPs with their memories and devices, and the MPU that hands out their work. */
@NullMarked
package dev.heterodyne.pacdsp.chip;

import org.jspecify.annotations.NullMarked;
