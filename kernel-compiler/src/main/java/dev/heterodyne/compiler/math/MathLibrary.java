package dev.heterodyne.compiler.math;

import dev.heterodyne.core.ir.Function;
import java.util.Optional;

/** Finds the scalar math functions, which have names like {@code exp_f32} and {@code pow_f64}. */
public final class MathLibrary {
    private static final String OUT_OF_LINE_PREFIX = "__math_";

    private MathLibrary() {}

    /** The function is shared by all threads and programs: inline or clone it, and never change it. */
    public static Optional<Function> find(String name) {
        return Optional.empty();
    }

    /** Whether this is a rare slow path, which should stay a call. It touches no memory and calls nothing. */
    public static boolean isOutOfLine(Function function) {
        return function.name().startsWith(OUT_OF_LINE_PREFIX);
    }
}
