package dev.heterodyne.parallelizer.spmd;

import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Linear;
import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.IoVerb;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Shapes;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites array assignments, FORALLs and array reductions as DO loops, and expands statement functions, so that the
 * planner sees single elements. What cannot be rewritten exactly stays, and is then run by every node.
 */
final class Lowering {
    private final Unit unit;
    private final List<Symbol> counters = new ArrayList<>();
    private final Map<Symbol, Symbol> doubles = new HashMap<>();
    private Place place = Place.NOWHERE;

    private Lowering(Unit unit) {
        this.unit = unit;
    }

    static void apply(Unit unit) {
        unit.setBody(new Lowering(unit).block(unit.body()));
        Set<Symbol> called = new HashSet<>();
        Stmt.walk(unit.body(), statement -> statement.expressions().forEach(value -> findCalls(value, called)));
        unit.symbols()
                .values()
                .removeIf(name -> name.kind() == Symbol.Kind.STATEMENT_FUNCTION && !called.contains(name));
    }

    private static void findCalls(Expr value, Set<Symbol> called) {
        value.walk(part -> {
            if (part instanceof Expr.FunctionCall call
                    && call.function().kind() == Symbol.Kind.STATEMENT_FUNCTION
                    && called.add(call.function())) {
                findCalls(call.function().value(), called);
            }
        });
    }

    private List<Stmt> block(List<Stmt> statements) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt original : statements) {
            place = original.place();
            Stmt statement = original.mapExpressions(Lowering::expand);
            if (statement instanceof Stmt.Forall forall) {
                out.addAll(forall(forall));
                continue;
            }
            boolean once = statement instanceof Stmt.Assignment
                    || statement instanceof Stmt.If
                    || (statement instanceof Stmt.Io io && io.verb() == IoVerb.WRITE);
            if (once && statement.expressions().stream().allMatch(Lowering::isPlain)) {
                statement = statement.mapExpressions(value -> reductions(value, out));
            }
            if (statement instanceof Stmt.Assignment assignment
                    && assignment.target().rank() > 0) {
                out.addAll(assignment(assignment));
            } else {
                out.add(statement.mapBodies(this::block));
            }
        }
        return out;
    }

    private static Expr expand(Expr value) {
        return value.rewrite(part -> part instanceof Expr.FunctionCall call
                        && call.function().kind() == Symbol.Kind.STATEMENT_FUNCTION
                        && !call.type().isCharacter()
                        && !Exprs.contains(
                                call.function().value(), inner -> inner.type().isCharacter())
                        && call.arguments().stream().noneMatch(Exprs::hasCall)
                ? expand(copied(call))
                : part);
    }

    /** The arguments keep their own rounding, and cannot be assigned to. */
    private static Expr copied(Expr.FunctionCall call) {
        return call.mapChildren(argument -> argument instanceof Expr.Binary ? new Expr.Parentheses(argument) : argument)
                        instanceof Expr.FunctionCall wrapped
                ? wrapped.expanded()
                : call;
    }

    private static boolean isPlain(Expr value) {
        return !Exprs.contains(
                value,
                part -> part instanceof Expr.FunctionCall
                        || part instanceof Expr.ArrayConstructor
                        || part instanceof Expr.ImpliedDo
                        || (part.rank() > 0 && part.type().isCharacter()));
    }

    private Symbol counter(int depth) {
        while (counters.size() <= depth) {
            counters.add(unit.declare("I_" + (counters.size() + 1), Symbol.Kind.VARIABLE, Type.INTEGER));
        }
        return counters.get(depth);
    }

    /** The loops over an array's elements, innermost first; {@code positions} gets each one's count from 0. */
    private List<Control> over(Expr array, List<Expr> positions) {
        List<Control> loops = new ArrayList<>();
        for (Expr extent : Shapes.extents(array, place)) {
            Symbol counter = counter(loops.size());
            loops.add(new Control(counter, Expr.of(1), Linear.of(extent).toExpr()));
            positions.add(Algebra.minus(new Expr.Name(counter), Expr.of(1)));
        }
        return loops;
    }

    private static Expr element(Expr array, List<Expr> positions) {
        return Shapes.element(array, positions)
                .rewrite(part -> part instanceof Expr.Element
                        ? part.mapChildren(subscript -> Linear.of(subscript).toExpr())
                        : part);
    }

    private Stmt nest(List<Control> loops, @Nullable Expr mask, Expr target, Expr value) {
        Stmt nest = new Stmt.Assignment(place, target, value);
        nest = mask == null ? nest : new Stmt.If(place, mask, List.of(nest), List.of());
        for (Control loop : loops) {
            nest = new Stmt.Do(place, loop, List.of(nest));
        }
        return nest;
    }

    private Expr reductions(Expr value, List<Stmt> before) {
        return value.rewrite(part -> {
            if (!(part instanceof Expr.IntrinsicCall call) || !call.function().isReduction()) {
                return part;
            }
            Expr total = new Expr.Name(unit.declare("TOTAL", Symbol.Kind.VARIABLE, call.type()));
            List<Expr> positions = new ArrayList<>();
            List<Control> loops = over(call.arguments().getFirst(), positions);
            Expr x = new Expr.Parentheses(element(call.arguments().getFirst(), positions));
            Expr next = switch (call.function()) {
                case SUM -> new Expr.Binary(Operator.PLUS, total, x);
                case PRODUCT -> new Expr.Binary(Operator.TIMES, total, x);
                case MAXVAL, MINVAL -> x;
                case COUNT -> Algebra.plus(total, Expr.of(1));
                case ANY -> new Expr.Binary(Operator.OR, total, x);
                case ALL -> new Expr.Binary(Operator.AND, total, x);
                default ->
                    new Expr.Binary(
                            Operator.PLUS,
                            total,
                            new Expr.Binary(
                                    Operator.TIMES,
                                    x.type().isComplex() ? Intrinsic.CONJG.call(x) : x,
                                    new Expr.Parentheses(
                                            element(call.arguments().getLast(), positions))));
            };
            Expr mask = switch (call.function()) {
                case MAXVAL -> new Expr.Binary(Operator.GT, x, total);
                case MINVAL -> new Expr.Binary(Operator.LT, x, total);
                case COUNT -> x;
                default -> null;
            };
            before.add(new Stmt.Assignment(place, total, start(call.function(), total)));
            before.add(nest(loops, mask, total, next));
            return total;
        });
    }

    private static Expr start(Intrinsic reduction, Expr total) {
        return switch (reduction) {
            case PRODUCT -> Expr.of(1);
            case ANY, ALL -> new Expr.LogicalLiteral(reduction == Intrinsic.ALL);
            case MINVAL -> Intrinsic.HUGE.call(total);
            case MAXVAL -> Algebra.minus(Expr.of(total.type().isInteger() ? -1 : 0), Intrinsic.HUGE.call(total));
            default -> Expr.of(0);
        };
    }

    private List<Stmt> assignment(Stmt.Assignment assignment) {
        Expr target = assignment.target();
        if (!isPlain(target) || !isPlain(assignment.value())) {
            return List.of(assignment);
        }
        List<Expr> positions = new ArrayList<>();
        List<Control> loops = over(target, positions);
        List<Stmt> nests = stores(loops, null, element(target, positions), element(assignment.value(), positions));
        return nests == null ? List.of(assignment) : nests;
    }

    private List<Stmt> forall(Stmt.Forall forall) {
        Map<Symbol, Symbol> fresh = new HashMap<>();
        forall.indices().forEach(index -> fresh.put(index.counter(), counter(fresh.size())));
        UnaryOperator<Expr> rename = value -> expand(value)
                .rewrite(part -> part instanceof Expr.Name(Symbol name) && fresh.containsKey(name)
                        ? new Expr.Name(Objects.requireNonNull(fresh.get(name)))
                        : part);
        Expr mask = forall.mask() == null ? null : rename.apply(Objects.requireNonNull(forall.mask()));
        List<Stmt> body = forall.body().stream()
                .filter(inner -> !(inner instanceof Stmt.Comment))
                .toList();
        List<Stmt> out = new ArrayList<>();
        for (Stmt inner : body) {
            if (!(inner instanceof Stmt.Assignment assignment)
                    || !(rename.apply(assignment.target()) instanceof Expr.Element target)
                    || forall.indices().stream()
                            .anyMatch(index -> !index.counter().type().equals(Type.INTEGER))
                    || (body.size() > 1
                            && forall.expressions().stream().anyMatch(part -> reads(part, target, false)))) {
                return List.of(forall);
            }
            List<Control> loops = forall.indices().stream()
                    .map(index -> new Control(
                            Objects.requireNonNull(fresh.get(index.counter())),
                            index.first(),
                            index.last(),
                            index.step()))
                    .sorted(Comparator.comparingLong(index -> target.subscripts().stream()
                            .takeWhile(subscript -> !Exprs.mentions(subscript, index.counter()::equals))
                            .count()))
                    .toList();
            List<Stmt> nests = stores(loops, mask, target, rename.apply(assignment.value()));
            if (nests == null) {
                return List.of(forall);
            }
            out.addAll(nests);
        }
        return out;
    }

    /** Loops that read every value before they store any; null if we cannot make them. */
    private @Nullable List<Stmt> stores(List<Control> loops, @Nullable Expr mask, Expr stored, Expr value) {
        if (!(stored instanceof Expr.Element target)
                || !Stream.concat(Stream.of(target, value), Stream.ofNullable(mask))
                        .allMatch(Lowering::isPlain)
                || Stream.concat(
                                target.subscripts().stream(),
                                loops.stream().flatMap(loop -> loop.expressions().stream()))
                        .anyMatch(part -> !isPlain(part) || reads(part, target, false))
                || (mask != null && reads(mask, target, true))) {
            return null;
        }
        if (!reads(value, target, true)) {
            return List.of(nest(loops, mask, target, value));
        }
        Symbol array = target.array();
        Expr end = array.dimensions().getLast().upper();
        if (array.type().isCharacter()
                || end == null
                || (array.isDummy() && (Algebra.is(end, 1) || unit.signatures().size() > 1))) {
            return null;
        }
        Expr spare = new Expr.Element(doubles.computeIfAbsent(array, this::alignedWith), target.subscripts());
        return List.of(nest(loops, mask, spare, value), nest(loops, mask, target, spare));
    }

    /** @param others whether the very element that is stored does not count */
    private boolean reads(Expr value, Expr.Element target, boolean others) {
        Storage storage = new Storage(unit);
        return Exprs.contains(value, part -> {
            Symbol variable = part.variable();
            return variable != null && storage.overlap(variable, target.array()) && !(others && part.equals(target));
        });
    }

    private Symbol alignedWith(Symbol array) {
        Symbol spare = unit.declare(array.name() + "_NEW", Symbol.Kind.VARIABLE, array.type());
        spare.setDimensions(array.dimensions());
        List<Directive.Axis> axes = IntStream.range(0, array.rank())
                .<Directive.Axis>mapToObj(d -> new Directive.Axis.Follows(d, Expr.of(1), Expr.of(0)))
                .toList();
        unit.directives().add(new Directive.Align(place, spare, array, axes));
        return spare;
    }
}
