/** The PACDSP instruction set: its table, its packets and their rules. */
@NullMarked
package dev.heterodyne.pacdsp.isa;

import org.jspecify.annotations.NullMarked;
