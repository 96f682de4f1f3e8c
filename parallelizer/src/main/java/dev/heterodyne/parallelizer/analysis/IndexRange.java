package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Affine;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Inclusive bounds on an index, in terms of the indices outside it. A bound that is not known is null. */
public record IndexRange(
        Variable index, @Nullable Expr low, @Nullable Expr high) {
    public static IndexRange of(Loop loop) {
        int sign = Exprs.sign(loop.step());
        if (sign == 0) {
            return new IndexRange(loop.index(), null, null);
        }
        return sign > 0
                ? new IndexRange(loop.index(), loop.first(), loop.last())
                : new IndexRange(loop.index(), loop.last(), loop.first());
    }

    IndexRange keeping(Predicate<Expr> usable) {
        return new IndexRange(
                index, low != null && usable.test(low) ? low : null, high != null && usable.test(high) ? high : null);
    }

    boolean isUntouched(Predicate<Variable> changed) {
        return !changed.test(index) && equals(keeping(bound -> !Exprs.mentions(bound, changed)));
    }

    List<Expr> constraints() {
        List<Expr> constraints = new ArrayList<>();
        if (low != null) {
            constraints.add(Exprs.lessEqual(low, Ref.of(index)));
        }
        if (high != null) {
            constraints.add(Exprs.lessEqual(Ref.of(index), high));
        }
        return constraints;
    }

    /**
     * A bound on a value over a nest, found by replacing each index with one of its own bounds from the inside out, as
     * in Banerjee's inequalities. Null if there is none.
     */
    public static @Nullable Expr extreme(@Nullable Expr value, List<IndexRange> nest, boolean greatest) {
        Expr bound = value;
        for (IndexRange range : nest.reversed()) {
            bound = bound == null ? null : range.eliminate(bound, greatest);
        }
        return bound;
    }

    private @Nullable Expr eliminate(Expr value, boolean greatest) {
        if (!Exprs.mentions(value, index)) {
            return value;
        }
        Affine form = Affine.of(value);
        Affine sum = Affine.of(form.constant());
        for (Map.Entry<Expr, Long> term : form.terms().entrySet()) {
            Expr bound = eliminateFromTerm(term.getKey(), greatest == (term.getValue() > 0));
            if (bound == null) {
                return null;
            }
            sum = sum.plus(Affine.of(bound).times(term.getValue()));
        }
        return sum.toExpr(value.type().bytes() == Long.BYTES);
    }

    private @Nullable Expr eliminateFromTerm(Expr term, boolean greatest) {
        if (!Exprs.mentions(term, index)) {
            return term;
        }
        if (term.equals(Ref.of(index))) {
            return greatest ? high : low;
        }
        if (!(term instanceof Binary(Operator operator, Expr left, Expr right, Type type)) || type.isUnsigned()) {
            return null;
        }
        Expr one = eliminate(left, greatest);
        Expr other = eliminate(right, greatest);
        if (one == null || other == null) {
            return null;
        }
        boolean byPositive = right instanceof Int divisor && divisor.value() > 0;
        return switch (operator) {
            case MIN -> Exprs.min(one, other);
            case MAX -> Exprs.max(one, other);
            case DIVIDE, FLOOR_DIVIDE -> byPositive ? Exprs.binary(operator, one, right) : null;
            default -> null;
        };
    }
}
