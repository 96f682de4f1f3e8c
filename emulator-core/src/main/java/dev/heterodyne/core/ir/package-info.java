/** The typed SSA form that every guest is lifted to and every compiler starts from. */
@NullMarked
package dev.heterodyne.core.ir;

import org.jspecify.annotations.NullMarked;
