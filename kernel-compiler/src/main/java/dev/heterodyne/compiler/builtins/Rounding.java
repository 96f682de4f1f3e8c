package dev.heterodyne.compiler.builtins;

import dev.heterodyne.core.ir.Op;
import org.jspecify.annotations.Nullable;

/** OpenCL's rounding modes, each with the suffix that names it and the operation that rounds to an integer. */
enum Rounding {
    NEAREST_EVEN("_rte", Op.RINT),
    TOWARD_ZERO("_rtz", Op.TRUNC),
    UP("_rtp", Op.CEIL),
    DOWN("_rtn", Op.FLOOR);

    private final String suffix;
    private final Op toInteger;

    Rounding(String suffix, Op toInteger) {
        this.suffix = suffix;
        this.toInteger = toInteger;
    }

    Op toInteger() {
        return toInteger;
    }

    /** The mode that the rest of a name asks for, or null if it is something else. */
    static @Nullable Rounding ofSuffix(String rest, Rounding unnamed) {
        for (Rounding rounding : values()) {
            if (rounding.suffix.equals(rest)) {
                return rounding;
            }
        }
        return rest.isEmpty() ? unnamed : null;
    }
}
