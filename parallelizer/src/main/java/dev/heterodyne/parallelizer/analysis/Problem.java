package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Affine;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Whether two accesses can touch one element in iterations that stand in given directions. */
final class Problem {
    private final Instance source;
    private final Instance sink;
    private final Scope scope;
    private final Set<Variable> unknowns = new LinkedHashSet<>();
    /** For each common loop, how the source's index stands to the sink's. */
    private final List<Direction> order;
    /** Each is zero if the accesses meet. */
    private final List<Affine> equations = new ArrayList<>();

    private boolean exact = true;

    /** @param order directions in terms of index values, which a negative step reverses */
    Problem(Access from, Access to, List<Direction> order, Scope scope, Predicate<Variable> changed) {
        this.order = order;
        this.scope = scope;
        source = Instance.of(from, List.of(), changed);
        List<@Nullable Variable> shared = new ArrayList<>();
        for (int depth = 0; depth < order.size(); depth++) {
            shared.add(order.get(depth) == Direction.SAME ? source.indices().get(depth) : null);
        }
        sink = Instance.of(to, shared, changed);
        unknowns.addAll(source.indices());
        unknowns.addAll(sink.indices());
        for (int i = 0; i < from.ref().subscripts().size(); i++) {
            Expr one = source.value(from.ref().subscripts().get(i));
            Expr other = sink.value(to.ref().subscripts().get(i));
            if (one != null && other != null) {
                equations.add(Affine.of(one).minus(Affine.of(other)));
            } else {
                exact = false;
            }
        }
    }

    /** Whether the last run of the exact test saw the whole problem, so that a dependence that it left is real. */
    boolean isExact() {
        return exact;
    }

    boolean isRuledOutBy(DependenceTest test) {
        return switch (test) {
            case GCD -> equations.stream().anyMatch(this::failsGcd);
            case BANERJEE -> equations.stream().anyMatch(equation -> excludesZero(equation, ranges(true)));
            case TRIANGULAR -> equations.stream().anyMatch(equation -> excludesZero(equation, ranges(false)));
            case EXACT -> {
                List<Expr> meeting = new ArrayList<>();
                equations.forEach(equation -> meeting.add(Exprs.binary(Operator.EQUAL, equation.toExpr(), Exprs.ZERO)));
                yield isImpossible(meeting);
            }
        };
    }

    private boolean failsGcd(Affine equation) {
        Affine form = equation;
        for (Instance side : List.of(sink, source)) {
            for (int depth = side.indices().size() - 1; depth >= 0; depth--) {
                Variable index = side.indices().get(depth);
                Expr start = side.strideStart(depth);
                if (start != null) {
                    Affine count = Affine.of(Ref.of(Variable.local("count", Type.I32)));
                    Affine value = Affine.of(start).plus(count.times(side.stride(depth)));
                    form = form.plus(value.minus(Affine.of(Ref.of(index))).times(form.coefficient(index)));
                }
            }
        }
        // Every term is an integer, be it an index, a symbol or not linear at all.
        BigInteger divisor =
                form.terms().values().stream().map(BigInteger::valueOf).reduce(BigInteger.ZERO, BigInteger::gcd);
        return divisor.signum() == 0 ? form.constant() != 0 : form.constant() % divisor.longValue() != 0;
    }

    private static boolean excludesZero(Affine equation, List<IndexRange> ranges) {
        Expr value = equation.toExpr();
        return (IndexRange.extreme(value, ranges, true) instanceof Int high && high.value() < 0)
                || (IndexRange.extreme(value, ranges, false) instanceof Int low && low.value() > 0);
    }

    /** @param rectangular whether to widen each bound until it is free of the outer indices */
    private List<IndexRange> ranges(boolean rectangular) {
        List<IndexRange> ofSource = ranges(source, rectangular);
        List<IndexRange> ofSink = ranges(sink, rectangular);
        List<IndexRange> all = new ArrayList<>();
        for (int depth = 0; depth < order.size(); depth++) {
            IndexRange one = ofSource.get(depth);
            IndexRange other = ofSink.get(depth);
            all.addAll(
                    switch (order.get(depth)) {
                        case SAME -> List.of(one);
                        case ANY -> List.of(one, other);
                        case BEFORE -> ordered(one, other);
                        case AFTER -> ordered(other, one);
                    });
        }
        all.addAll(ofSource.subList(order.size(), ofSource.size()));
        all.addAll(ofSink.subList(order.size(), ofSink.size()));
        return all;
    }

    private static List<IndexRange> ranges(Instance side, boolean rectangular) {
        List<IndexRange> ranges = new ArrayList<>();
        for (int depth = 0; depth < side.indices().size(); depth++) {
            IndexRange range = side.range(depth);
            List<IndexRange> outer = rectangular ? ranges : List.of();
            ranges.add(new IndexRange(
                    range.index(),
                    IndexRange.extreme(range.low(), outer, false),
                    IndexRange.extreme(range.high(), outer, true)));
        }
        return ranges;
    }

    private static List<IndexRange> ordered(IndexRange lesser, IndexRange greater) {
        Expr high = lesser.high();
        return List.of(
                new IndexRange(
                        lesser.index(),
                        lesser.low(),
                        high != null && high.equals(greater.high()) ? Exprs.add(high, -1) : high),
                new IndexRange(greater.index(), Exprs.add(Ref.of(lesser.index()), 1), greater.high()));
    }

    /** Whether isl proves that some conditions never hold for these two executions. */
    private boolean isImpossible(List<Expr> conditions) {
        List<Expr> system = new ArrayList<>(conditions);
        system.addAll(source.domain(0));
        system.addAll(sink.domain(0));
        for (int depth = 0; depth < order.size(); depth++) {
            Expr one = Ref.of(source.indices().get(depth));
            Expr other = Ref.of(sink.indices().get(depth));
            if (order.get(depth) == Direction.BEFORE || order.get(depth) == Direction.AFTER) {
                system.add(Exprs.binary(
                        order.get(depth) == Direction.BEFORE ? Operator.LESS : Operator.GREATER, one, other));
            }
        }
        var text = new IslText();
        String tuple = text.declare(unknowns);
        String own = text.formula(system, List.of());
        exact &= text.wasExact() && text.parameters().values().stream().allMatch(Ref.class::isInstance);
        String known = text.formula(scope.facts(), List.of());
        Boolean empty = Isl.isEmpty(text.header() + "{ [" + tuple + "] : (" + own + ") and (" + known + ") }");
        exact &= empty != null;
        return empty != null && empty;
    }

    /**
     * Takes each equation of the form {@code x * n + y}, with an n that is not a constant, apart into x and y. That
     * holds where y is less than n in size, as for the row and the column of a matrix that is stored flat.
     *
     * @param conditions where to add what has to be checked at run time for it; null if nothing may be
     * @return whether any equation changed
     */
    boolean delinearize(@Nullable List<Expr> conditions) {
        boolean changed = false;
        for (int at = 0; at < equations.size(); at++) {
            for (Expr width : widths(equations.get(at))) {
                List<Affine> parts = split(equations.get(at), width, conditions);
                if (!parts.isEmpty()) {
                    equations.remove(at--);
                    equations.addAll(parts);
                    changed = true;
                    break;
                }
            }
        }
        return changed;
    }

    /** The invariant factors that all products with an index share. */
    private List<Expr> widths(Affine equation) {
        List<Expr> common = null;
        for (Expr term : equation.terms().keySet()) {
            List<Expr> factors = new ArrayList<>(Affine.factors(term));
            if (factors.size() > 1 && factors.removeIf(factor -> Exprs.mentions(factor, this::isIndex))) {
                if (common != null) {
                    factors.retainAll(common);
                }
                common = factors;
            }
        }
        return common == null ? List.of() : common;
    }

    private boolean isIndex(Variable variable) {
        return unknowns.contains(variable) || scope.ranges().stream().anyMatch(range -> range.index() == variable);
    }

    private List<Affine> split(Affine equation, Expr width, @Nullable List<Expr> conditions) {
        Affine rows = Affine.of(0);
        Affine columns = Affine.of(equation.constant());
        for (Map.Entry<Expr, Long> term : equation.terms().entrySet()) {
            List<Expr> factors = new ArrayList<>(Affine.factors(term.getKey()));
            if (factors.remove(width)) {
                rows = rows.plus(Affine.of(Affine.product(factors)).times(term.getValue()));
            } else {
                columns = columns.plus(Affine.of(term.getKey()).times(term.getValue()));
            }
        }
        // A column such as n - 1 - j has lent a whole row to the other part.
        for (long lent : new long[] {0, 1, -1}) {
            Affine column = columns.plus(Affine.of(width).times(lent));
            if (isImpossible(List.of(Exprs.lessEqual(width, column.toExpr())))
                    && isImpossible(
                            List.of(Exprs.lessEqual(width, column.times(-1).toExpr())))) {
                return List.of(rows.minus(Affine.of(lent)), column);
            }
        }
        return conditions != null && guard(columns, width, conditions) ? List.of(rows, columns) : List.of();
    }

    private boolean guard(Affine column, Expr width, List<Expr> conditions) {
        if (column.equals(Affine.of(0))) {
            conditions.add(Exprs.binary(Operator.NOT_EQUAL, width, Exprs.ZERO));
            return true;
        }
        List<IndexRange> nest = new ArrayList<>(scope.ranges());
        nest.addAll(ranges(false));
        List<Expr> needed = new ArrayList<>();
        for (Affine side : List.of(column, column.times(-1))) {
            Expr greatest = IndexRange.extreme(side.toExpr(), nest, true);
            if (greatest == null) {
                return false;
            }
            Affine room = Affine.of(width).minus(Affine.of(greatest));
            if (room.terms().values().stream().noneMatch(factor -> factor > 0) && room.constant() <= 0) {
                return false;
            }
            needed.add(Exprs.lessEqual(Exprs.add(greatest, 1), width));
        }
        return conditions.addAll(needed);
    }
}
