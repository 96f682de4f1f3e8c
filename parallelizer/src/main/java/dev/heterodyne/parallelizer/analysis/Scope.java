package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Unknown;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What is known at a point.
 *
 * @param values of integer scalars
 * @param facts conditions that hold
 * @param ranges of the indices of the loops around the point, outermost first
 */
public record Scope(Map<Variable, Expr> values, List<Expr> facts, List<IndexRange> ranges) {
    public static final Scope EMPTY = new Scope(Map.of(), List.of(), List.of());

    /** Forgets what a block may change, also through a pointer. */
    public Scope across(List<? extends Stmt> block) {
        Set<Variable> written = Stmts.written(block);
        return written.isEmpty() ? this : forget(variable -> isTouched(variable, written));
    }

    private static boolean isTouched(Variable variable, Set<Variable> written) {
        if (written.contains(variable)) {
            return true;
        }
        return (variable.isOverlaid() || variable.storage() != Variable.Storage.LOCAL)
                && written.stream()
                        .anyMatch(other -> variable.isOverlaidWith(other)
                                || (variable.mayPointInto(other) && mayPun(variable.type(), other.type())));
    }

    /** C lets an object be reached only through its own type, or as bytes. */
    private static boolean mayPun(Type one, Type other) {
        return one.bytes() <= 1
                || other.bytes() <= 1
                || (one.bytes() == other.bytes() && one.isFloat() == other.isFloat());
    }

    /** Forgets the values that are given in terms of some variables, but not the values of those. */
    public Scope withoutValuesOf(Predicate<Variable> unusable) {
        Map<Variable, Expr> kept = new HashMap<>(values);
        kept.values().removeIf(value -> Exprs.mentions(value, unusable));
        return new Scope(kept, facts, ranges);
    }

    Scope forget(Predicate<Variable> changed) {
        Map<Variable, Expr> kept = new HashMap<>(values);
        kept.entrySet().removeIf(known -> changed.test(known.getKey()) || Exprs.mentions(known.getValue(), changed));
        return new Scope(
                kept,
                facts.stream().filter(fact -> !Exprs.mentions(fact, changed)).toList(),
                ranges.stream().filter(range -> range.isUntouched(changed)).toList());
    }

    /** What holds throughout a loop's body. */
    public Scope inside(Loop loop) {
        Scope kept = across(List.of(loop));
        if (Stmts.written(loop.body()).contains(loop.index())) {
            return kept;
        }
        Set<Variable> written = Stmts.written(List.of(loop));
        IndexRange range = IndexRange.of(loop).keeping(bound -> Exprs.isInvariant(bound, v -> isTouched(v, written)));
        return new Scope(kept.values, joined(kept.facts, range.constraints()), joined(kept.ranges, List.of(range)));
    }

    public Scope assuming(Expr condition) {
        return Exprs.contains(condition, Unknown.class::isInstance)
                ? this
                : new Scope(values, joined(facts, List.of(condition)), ranges);
    }

    Scope with(Variable scalar, Expr value) {
        Map<Variable, Expr> more = new HashMap<>(values);
        more.put(scalar, value);
        return new Scope(more, facts, ranges);
    }

    /** What holds where two paths meet. */
    Scope meet(Scope other) {
        Map<Variable, Expr> common = new HashMap<>(values);
        common.entrySet().removeIf(known -> !known.getValue().equals(other.values.get(known.getKey())));
        return new Scope(
                common,
                facts.stream().filter(other.facts::contains).toList(),
                ranges.stream().filter(other.ranges::contains).toList());
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
