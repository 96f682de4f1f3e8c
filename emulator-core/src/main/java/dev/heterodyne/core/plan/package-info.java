/** Decides how a kernel will be translated: what may be assumed, and how its work-items share the lanes of vectors. */
@NullMarked
package dev.heterodyne.core.plan;

import org.jspecify.annotations.NullMarked;
