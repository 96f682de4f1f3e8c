package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Access;
import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Linear;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Bounds what expressions inside some loops can come to, in terms that hold before the loops. */
final class Hull {
    /** Whether a term can be evaluated beforehand. */
    interface Known {
        /** More is allowed if it is {@code certain} that the program evaluates the term too. */
        boolean test(Expr term, boolean certain);
    }

    private record Range(@Nullable Linear lower, @Nullable Linear upper) {}

    private final Known known;
    private final Map<Symbol, Range> counters;
    private final boolean certain;

    Hull(Known known) {
        this(known, Map.of(), true);
    }

    private Hull(Known known, Map<Symbol, Range> counters, boolean certain) {
        this.known = known;
        this.counters = counters;
        this.certain = certain;
    }

    /** For the statements inside one that may not run them. */
    Hull conditional() {
        return new Hull(known, counters, false);
    }

    Hull inside(Control loop) {
        if (!loop.counter().type().isInteger()) {
            return conditional();
        }
        long step = Constants.integer(loop.step()).orElse(0);
        return with(loop.counter(), new Range(end(loop, step, false), end(loop, step, true)));
    }

    Hull inside(Stmt statement) {
        return statement instanceof Stmt.Do loop ? inside(loop.control()) : conditional();
    }

    private @Nullable Linear end(Control loop, long step, boolean upper) {
        Linear first = bound(Linear.of(loop.first()), upper);
        Linear last = bound(Linear.of(loop.last()), upper);
        if (step != 0) {
            return (step > 0) == upper ? last : first;
        }
        return first == null || last == null ? null : Support.extreme(first, last, upper);
    }

    /** With a counter kept between two further bounds, which hold before the loops. */
    Hull limited(Symbol counter, Linear lower, Linear upper) {
        Range range = Objects.requireNonNull(counters.get(counter));
        Linear oldLower = range.lower();
        Linear oldUpper = range.upper();
        return oldLower == null || oldUpper == null
                ? this
                : with(
                        counter,
                        new Range(Support.extreme(oldLower, lower, true), Support.extreme(oldUpper, upper, false)));
    }

    private Hull with(Symbol counter, Range range) {
        Map<Symbol, Range> more = new HashMap<>(counters);
        more.put(counter, range);
        return new Hull(known, more, false);
    }

    boolean isKnown(Linear value) {
        return value.terms().keySet().stream().allMatch(term -> known.test(term, false));
    }

    /** All that an access may touch. */
    Box box(Access access, Layout layout) {
        Hull hull = this;
        for (Control loop : access.impliedLoops()) {
            hull = hull.inside(loop);
        }
        return hull.box(access.element(), 0, layout);
    }

    /** All that an element may be, if its first few subscripts may be anything. */
    Box box(Expr.@Nullable Element element, int free, Layout layout) {
        List<Linear> lower = new ArrayList<>();
        List<Linear> upper = new ArrayList<>();
        for (int d = 0; d < layout.rank(); d++) {
            Linear subscript = element == null || d < free
                    ? null
                    : Linear.of(element.subscripts().get(d));
            Layout.Extent extent = layout.dimensions().get(d);
            Linear low = subscript == null ? null : bound(subscript, false);
            Linear high = subscript == null ? null : bound(subscript, true);
            lower.add(low == null ? Linear.of(extent.lower()) : low);
            upper.add(high == null ? Linear.of(extent.upper()) : high);
        }
        return new Box(lower, upper);
    }

    @Nullable
    Linear bound(Linear value, boolean upper) {
        Linear sum = Linear.of(value.constant());
        for (Map.Entry<Expr, Long> term : value.terms().entrySet()) {
            Linear part = bound(term.getKey(), upper == (term.getValue() > 0));
            if (part == null) {
                return null;
            }
            sum = sum.plus(part.times(term.getValue()));
        }
        return sum;
    }

    private @Nullable Linear bound(Expr term, boolean upper) {
        if (!term.type().isInteger()) {
            return null;
        }
        Range range = term instanceof Expr.Name(Symbol name) ? counters.get(name) : null;
        if (range != null) {
            return upper ? range.upper() : range.lower();
        }
        if (known.test(term, certain)) {
            return Linear.of(term);
        }
        if (term instanceof Expr.Binary quotient
                && quotient.operator() == Operator.DIVIDE
                && Exprs.isPositive(quotient.right())) {
            Linear dividend = bound(Linear.of(quotient.left()), upper);
            return dividend == null
                    ? null
                    : Linear.of(new Expr.Binary(
                            Operator.DIVIDE, new Expr.Parentheses(dividend.toExpr()), quotient.right()));
        }
        if (term instanceof Expr.IntrinsicCall call
                && (call.function() == Intrinsic.MAX || call.function() == Intrinsic.MIN)) {
            boolean greatest = call.function() == Intrinsic.MAX;
            List<Linear> parts = call.arguments().stream()
                    .map(argument -> bound(Linear.of(argument), upper))
                    .filter(Objects::nonNull)
                    .toList();
            // Any one argument bounds a maximum from below, but it takes all to bound it from above.
            return greatest == upper && parts.size() < call.arguments().size()
                    ? null
                    : parts.stream()
                            .reduce((a, b) -> Support.extreme(a, b, greatest))
                            .orElse(null);
        }
        return null;
    }
}
