package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One function's variables while it is lowered, for itself or in place of a call. */
final class Frame {
    final Node function;
    final Uses uses;

    @Nullable
    final Frame caller;
    /** By the id of the declaration. */
    final Map<String, Root> roots = new HashMap<>();
    /** Pointers that always point to the same place. */
    final Map<String, Place> pointers = new HashMap<>();
    /** Parameters that stand for their arguments. */
    final Map<String, Expr> values = new HashMap<>();

    final Map<String, String> labels = new HashMap<>();

    @Nullable
    Ref result;

    Frame(Node function, Uses uses, @Nullable Frame caller) {
        this.function = function;
        this.uses = uses;
        this.caller = caller;
    }

    boolean isInside(Node other) {
        return function == other || (caller != null && caller.isInside(other));
    }
}
