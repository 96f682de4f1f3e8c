/** Records what a run costs in modelled time, and reports on it. */
@NullMarked
package dev.heterodyne.analysis.profile;

import org.jspecify.annotations.NullMarked;
