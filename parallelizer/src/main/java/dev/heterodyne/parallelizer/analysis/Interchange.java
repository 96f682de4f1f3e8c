package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Affine;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Moves a parallel loop out of a perfect nest. */
public final class Interchange {
    private Interchange() {}

    /** An equivalent nest whose outer loop is an inner one of this nest, and is parallel. Null if there is none. */
    public static @Nullable Loop hoist(Loop outer, Setting setting) {
        if (outer.body().size() != 1 || !(outer.body().getFirst() instanceof Loop inner)) {
            return null;
        }
        Loop swapped = swap(outer, inner, setting);
        if (swapped != null) {
            return swapped;
        }
        Loop deeper = hoist(inner, setting.within(outer).apply(inner));
        return deeper == null ? null : swap(outer, deeper, setting);
    }

    /**
     * If the new outer loop carries no dependence, all dependences are between equal values of its index, and the old
     * outer loop keeps their order. So the test for parallelism is also the test for legality.
     */
    private static @Nullable Loop swap(Loop outer, Loop inner, Setting setting) {
        Predicate<Variable> changed = Stmts.changedBy(List.of(outer));
        if (setting.live().contains(outer.index())
                || setting.live().contains(inner.index())
                || !Distribution.hasFixedBounds(outer)
                || Stmts.evaluated(inner).stream().anyMatch(Exprs::mayDivideByZero)
                || !Stmts.evaluated(inner).stream()
                        .allMatch(bound -> Exprs.isInvariant(bound, v -> changed.test(v) && v != outer.index()))) {
            return null;
        }
        // What the outer loop declared would now seem to be new in each iteration of the other.
        var site = new Site(outer.site().line(), outer.site().syntax());
        site.declared().addAll(inner.site().declared());
        var sunk = new Loop(site, outer.index(), outer.first(), outer.last(), outer.step(), inner.body());
        Loop swapped = Stmts.evaluated(inner).stream().anyMatch(bound -> Exprs.mentions(bound, outer.index()))
                ? swapTriangle(sunk, inner)
                : inner.with(List.of(sunk));
        return swapped != null && isOrderless(Judge.judge(swapped, setting)) ? swapped : null;
    }

    /** Whether a loop is parallel in a way that does not rest on the order of what is inside it. */
    public static boolean isOrderless(Verdict verdict) {
        return verdict.isParallel()
                && verdict.reductions().isEmpty()
                && verdict.privates().stream()
                        .allMatch(copy -> copy.last() == Verdict.Last.UNUSED
                                && (copy.variable().isScalar()
                                        || verdict.site().declared().contains(copy.variable())));
    }

    /** For unit steps, and inner bounds that rise or fall with the outer index. */
    private static @Nullable Loop swapTriangle(Loop outer, Loop inner) {
        if (!Exprs.isConstant(outer.step(), 1)
                || !Exprs.isConstant(inner.step(), 1)
                || outer.index().type().isUnsigned()
                || inner.index().type().isUnsigned()) {
            return null;
        }
        Ref index = Ref.of(inner.index());
        Expr first = outer.first();
        Expr last = outer.last();
        for (Expr slack : List.of(Exprs.subtract(index, inner.first()), Exprs.subtract(inner.last(), index))) {
            Expr slope = Affine.of(slack).slope(outer.index());
            Expr rest = Exprs.tidy(Exprs.substitute(slack, Map.of(outer.index(), Exprs.ZERO)));
            if (!(slope instanceof Int factor) || Math.abs(factor.value()) > 1) {
                return null;
            }
            if (factor.value() > 0) {
                first = Exprs.max(first, Exprs.subtract(Exprs.ZERO, rest));
            } else if (factor.value() < 0) {
                last = Exprs.min(last, rest);
            }
        }
        List<IndexRange> around = List.of(IndexRange.of(outer));
        return new Loop(
                inner.site(),
                inner.index(),
                Objects.requireNonNull(IndexRange.extreme(inner.first(), around, false)),
                Objects.requireNonNull(IndexRange.extreme(inner.last(), around, true)),
                Exprs.ONE,
                List.of(new Loop(outer.site(), outer.index(), first, last, Exprs.ONE, outer.body())));
    }
}
