/** Programs for the PACDSP, and their binary form. */
@NullMarked
package dev.heterodyne.pacdsp.image;

import org.jspecify.annotations.NullMarked;
