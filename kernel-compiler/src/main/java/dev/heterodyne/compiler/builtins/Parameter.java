package dev.heterodyne.compiler.builtins;

import dev.heterodyne.core.ir.Space;
import org.jspecify.annotations.Nullable;

/**
 * The type of a built-in's parameter: a scalar, a vector, or a pointer to either.
 *
 * @param space where a pointer points; null for a value
 */
record Parameter(Element element, int lanes, @Nullable Space space) {
    boolean isPointer() {
        return space != null;
    }
}
