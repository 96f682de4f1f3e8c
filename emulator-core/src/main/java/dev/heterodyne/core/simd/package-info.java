/** Vector operations for generated code, as calls of the HotSpot intrinsics that lie under the Vector API. */
@NullMarked
package dev.heterodyne.core.simd;

import org.jspecify.annotations.NullMarked;
