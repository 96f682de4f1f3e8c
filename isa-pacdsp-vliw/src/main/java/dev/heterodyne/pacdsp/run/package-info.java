/** One PACDSP core: the meaning of its operations, its packet interpreter, and its lifter. */
@NullMarked
package dev.heterodyne.pacdsp.run;

import org.jspecify.annotations.NullMarked;
