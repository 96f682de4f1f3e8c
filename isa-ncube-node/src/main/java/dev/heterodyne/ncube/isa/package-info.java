/** The NCUBE/ten's instructions, as US patent 5,113,523 has them: their table, their bytes and their text. */
@NullMarked
package dev.heterodyne.ncube.isa;

import org.jspecify.annotations.NullMarked;
