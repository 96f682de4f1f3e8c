/** What is remembered of each byte that kernels touch. */
@NullMarked
package dev.heterodyne.analysis.shadow;

import org.jspecify.annotations.NullMarked;
