/** PACDSP assembly text. */
@NullMarked
package dev.heterodyne.pacdsp.text;

import org.jspecify.annotations.NullMarked;
