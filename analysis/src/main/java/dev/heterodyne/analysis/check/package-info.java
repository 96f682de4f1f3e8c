/** The probes of {@code heterodyne check}, and where they go in a kernel. */
@NullMarked
package dev.heterodyne.analysis.check;

import org.jspecify.annotations.NullMarked;
