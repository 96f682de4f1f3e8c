/** The GPU agent's counters and timing model. docs/profile.md describes the model. */
@NullMarked
package dev.heterodyne.analysis.gpu;

import org.jspecify.annotations.NullMarked;
