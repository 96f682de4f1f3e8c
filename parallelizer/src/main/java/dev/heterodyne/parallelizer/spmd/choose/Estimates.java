package dev.heterodyne.parallelizer.spmd.choose;

import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Linear;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.Box;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;

/** Likely values of a unit's integers at some moment. NaN stands for one of which nothing is known. */
record Estimates(Map<Symbol, Double> values, ToDoubleFunction<Expr.FunctionCall> functions) {
    private static final double UNKNOWN_TRIPS = 50;

    /** Bounds that come from an array are most often those of one row of a sparse matrix. */
    private static final double TABULATED_TRIPS = 10;

    double of(Expr value) {
        OptionalLong constant = Constants.integer(value);
        if (constant.isPresent()) {
            return (double) constant.getAsLong();
        }
        return switch (value) {
            case Expr.Name(Symbol name) -> values.getOrDefault(name, Double.NaN);
            case Expr.Parentheses(Expr inner) -> of(inner);
            case Expr.Unary(Operator sign, Expr operand) -> sign == Operator.MINUS ? -of(operand) : of(operand);
            case Expr.Binary(Operator operator, Expr left, Expr right, Type _) ->
                switch (operator) {
                    case PLUS -> of(left) + of(right);
                    case MINUS -> of(left) - of(right);
                    case TIMES -> of(left) * of(right);
                    case DIVIDE -> of(left) / of(right);
                    default -> Double.NaN;
                };
            case Expr.IntrinsicCall call when call.function() == Intrinsic.MAX -> extreme(call, Math::max);
            case Expr.IntrinsicCall call when call.function() == Intrinsic.MIN -> extreme(call, Math::min);
            case Expr.FunctionCall call ->
                switch (call.function().name()) {
                    case Support.PREFIX + "MAX" -> extreme(call, Math::max);
                    case Support.PREFIX + "MIN" -> extreme(call, Math::min);
                    default -> functions.applyAsDouble(call);
                };
            default -> Double.NaN;
        };
    }

    private double extreme(Expr call, DoubleBinaryOperator pick) {
        return call.children().stream()
                .mapToDouble(this::of)
                .filter(Double::isFinite)
                .reduce(pick)
                .orElse(Double.NaN);
    }

    Estimates with(Symbol variable, double value) {
        Map<Symbol, Double> more = new HashMap<>(values);
        more.put(variable, value);
        return new Estimates(more, functions);
    }

    /** A bound that is not known is taken to fill the array that the loop runs over, and is remembered. */
    double trips(Stmt.Do loop) {
        Control control = loop.control();
        for (Expr bound : List.of(control.last(), control.first())) {
            if (Exprs.contains(bound, Expr.Element.class::isInstance)) {
                return TABULATED_TRIPS;
            }
            bound.walk(part -> {
                if (part instanceof Expr.Name(Symbol name) && Double.isNaN(of(part))) {
                    boolean ends = bound.equals(of(control.step()) < 0 ? control.first() : control.last());
                    values.put(name, ends ? extent(loop) : 1);
                }
            });
        }
        double step = of(control.step());
        double trips = (of(control.last()) - of(control.first())) / (Double.isNaN(step) ? 1 : step) + 1;
        return Double.isFinite(trips) ? Math.max(0, trips) : UNKNOWN_TRIPS;
    }

    private double extent(Stmt.Do loop) {
        List<Double> ends = new ArrayList<>();
        Stmt.walk(
                loop.body(),
                statement -> statement
                        .expressions()
                        .forEach(value -> value.walk(part -> {
                            if (part instanceof Expr.Element(Symbol array, List<Expr> subscripts)) {
                                for (int d = 0; d < subscripts.size(); d++) {
                                    Expr upper = array.dimensions().get(d).upper();
                                    if (upper != null
                                            && Linear.of(subscripts.get(d))
                                                            .coefficient(loop.control()
                                                                    .counter())
                                                    != 0) {
                                        ends.add(of(upper));
                                    }
                                }
                            }
                        })));
        return ends.stream().filter(end -> end > 1).min(Double::compare).orElse(UNKNOWN_TRIPS);
    }

    /** The counter's value that far through the loop, from 0 to 1. */
    double counter(Stmt.Do loop, double fraction) {
        double first = of(loop.control().first());
        return first + fraction * (of(loop.control().last()) - first);
    }

    /** How many subscripts a box has in one dimension. */
    double length(Box box, int dimension, Layout layout) {
        Layout.Extent extent = layout.dimensions().get(dimension);
        if (box.lower().get(dimension).equals(box.upper().get(dimension))) {
            return 1;
        }
        double low = of(box.lower().get(dimension).toExpr());
        double high = of(box.upper().get(dimension).toExpr());
        return Math.max(
                0,
                (Double.isNaN(high) ? extent.upper() : Math.min(high, extent.upper()))
                        - (Double.isNaN(low) ? extent.lower() : Math.max(low, extent.lower()))
                        + 1);
    }
}
