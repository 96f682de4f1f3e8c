/** Kernel vectorization: work-items are paired over the clusters and packed into sub-word lanes. */
@NullMarked
package dev.heterodyne.pacdsp.compiler.vector;

import org.jspecify.annotations.NullMarked;
