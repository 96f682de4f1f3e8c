/** Data races under the OpenCL 2.0 memory model. */
@NullMarked
package dev.heterodyne.analysis.race;

import org.jspecify.annotations.NullMarked;
