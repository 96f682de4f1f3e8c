package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The run-time checks that a user of the analysis makes.
 *
 * @param needed the conditions of every loop that was found parallel, since a transformation may rest on any of them
 */
public record Guards(Predicate<Expr> checkable, Set<Expr> needed) {
    public Guards(Predicate<Expr> checkable) {
        this(checkable, new LinkedHashSet<>());
    }
}
