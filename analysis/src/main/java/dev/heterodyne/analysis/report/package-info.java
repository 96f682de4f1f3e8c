/** Collects the findings of a run from its processes, and presents them. */
@NullMarked
package dev.heterodyne.analysis.report;

import org.jspecify.annotations.NullMarked;
