package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Site;
import java.util.List;

/**
 * Two accesses, one a write, that may touch the same element, the source first.
 *
 * @param directions one for each loop around both, from the one that was asked about inwards
 * @param exact whether isl found the dependence, and it is not only that no test could rule it out
 */
public record Dependence(
        Kind kind, Site source, Ref from, Site sink, Ref to, List<Direction> directions, boolean exact) {
    public enum Kind {
        FLOW,
        ANTI,
        OUTPUT
    }
}
