package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.FortranException;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the two sides of an ALIGN, and says for each axis of the target what follows it. */
final class AlignmentParser {
    private final Cursor in;
    private final Scope scope;
    private final Symbol array;
    /** For each dimension of the array: a dummy's name, ":" or "*". */
    private final List<String> sources;

    private final Map<Symbol, Integer> dummies = new HashMap<>();

    AlignmentParser(Cursor in, Scope scope, Symbol array) {
        this.in = in;
        this.scope = scope;
        this.array = array;
        sources = new ArrayList<>(
                in.at("(")
                        ? in.parenthesized(() -> in.accept(":") ? ":" : in.accept("*") ? "*" : in.name())
                        : Collections.nCopies(array.rank(), ":"));
        if (sources.size() != array.rank()) {
            throw in.error(array + " has " + array.rank() + " dimension(s), but " + sources.size() + " subscript(s)");
        }
    }

    Directive with(Symbol target) {
        List<Expr> subscripts =
                in.at("(") ? subscripts() : Collections.nCopies(target.rank(), new Expr.Range(null, null, null));
        if (subscripts.size() != target.rank() || target.equals(array)) {
            throw in.error(
                    target.equals(array)
                            ? array + " cannot be aligned with itself"
                            : target + " has " + target.rank() + " dimension(s), but " + subscripts.size()
                                    + " subscript(s)");
        }
        if (Collections.frequency(sources, ":")
                != subscripts.stream().filter(Expr.Range.class::isInstance).count()) {
            throw in.error(array + " and " + target + " must have the same number of colons in an ALIGN");
        }
        List<Directive.Axis> axes = new ArrayList<>();
        for (Expr subscript : subscripts) {
            axes.add(axis(subscript, target.dimensions().get(axes.size())));
        }
        return new Directive.Align(in.place(), array, target, List.copyOf(axes));
    }

    /** Read in a scope of their own, where the dummies hide the unit's names. */
    private List<Expr> subscripts() {
        Unit inner = new Unit(in.place(), scope.unit.kind(), scope.unit.name());
        inner.symbols().putAll(scope.unit.symbols());
        for (int i = 0; i < sources.size(); i++) {
            Symbol dummy = new Symbol(sources.get(i), in.place(), Symbol.Kind.VARIABLE, Type.INTEGER);
            dummies.put(dummy, i);
            inner.symbols().put(dummy.name(), dummy);
        }
        Scope innerScope = new Scope(inner, Set.of());
        innerScope.setImplicitNone();
        ExpressionParser expressions = new ExpressionParser(in, innerScope);
        List<Expr> subscripts = in.parenthesized(() -> in.accept("*") ? new Expr.Star() : expressions.subscript());
        innerScope.finish();
        return subscripts;
    }

    private Directive.Axis axis(Expr subscript, Dimension along) {
        if (subscript instanceof Expr.Star) {
            return new Directive.Axis.Replicated();
        }
        if (subscript instanceof Expr.Range(Expr first, Expr _, Expr step)) {
            int dimension = sources.indexOf(":");
            Expr stride = step == null ? Expr.of(1) : step;
            Expr start = Algebra.times(stride, array.dimensions().get(dimension).lower());
            return follows(dimension, new Linear(stride, Algebra.minus(first == null ? along.lower() : first, start)));
        }
        Set<Integer> used = dimensionsIn(subscript);
        if (used.size() > 1) {
            throw notLinear();
        }
        return used.isEmpty()
                ? new Directive.Axis.Fixed(subscript)
                : follows(used.iterator().next(), linear(subscript));
    }

    private Directive.Axis follows(int dimension, Linear linear) {
        if (sources.set(dimension, "").isEmpty()) {
            throw in.error("a dimension of " + array + " can follow only one dimension of the target");
        }
        return new Directive.Axis.Follows(dimension, linear.stride, linear.offset);
    }

    private Set<Integer> dimensionsIn(Expr subscript) {
        Set<Integer> used = new HashSet<>();
        subscript.walk(part -> {
            if (part instanceof Expr.Name(Symbol symbol) && dummies.containsKey(symbol)) {
                used.add(dummies.get(symbol));
            }
        });
        return used;
    }

    private record Linear(Expr stride, Expr offset) {
        Linear times(Expr factor) {
            return new Linear(Algebra.times(factor, stride), Algebra.times(factor, offset));
        }
    }

    private Linear linear(Expr subscript) {
        if (dimensionsIn(subscript).isEmpty()) {
            return new Linear(Expr.of(0), subscript);
        }
        return switch (subscript) {
            case Expr.Name _ -> new Linear(Expr.of(1), Expr.of(0));
            case Expr.Parentheses(Expr inner) -> linear(inner);
            case Expr.Unary(Operator sign, Expr operand) ->
                linear(operand).times(Expr.of(sign == Operator.MINUS ? -1 : 1));
            case Expr.Binary(Operator operator, Expr left, Expr right, Type _) -> {
                Linear a = linear(left);
                Linear b = linear(right);
                yield switch (operator) {
                    case PLUS -> new Linear(Algebra.plus(a.stride, b.stride), Algebra.plus(a.offset, b.offset));
                    case MINUS -> new Linear(Algebra.minus(a.stride, b.stride), Algebra.minus(a.offset, b.offset));
                    default -> {
                        if (operator != Operator.TIMES || !(Algebra.is(a.stride, 0) || Algebra.is(b.stride, 0))) {
                            throw notLinear();
                        }
                        yield Algebra.is(a.stride, 0) ? b.times(left) : a.times(right);
                    }
                };
            }
            default -> throw notLinear();
        };
    }

    private FortranException notLinear() {
        return in.error("a subscript in an ALIGN must be linear in one dummy, as 2*I+1 is");
    }
}
