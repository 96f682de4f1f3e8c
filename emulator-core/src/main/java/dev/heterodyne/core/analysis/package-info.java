/** Facts about a function. Each is a snapshot: compute it again after changing the function. */
@NullMarked
package dev.heterodyne.core.analysis;

import org.jspecify.annotations.NullMarked;
