package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Unknown;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Some execution of an access, whose loop indices are unknowns of their own.
 *
 * @param names the unknown for each of the source's indices
 * @param changed the variables that the nest changes: nothing is known of a value that has one, other than an index
 */
record Instance(Access access, Map<Variable, Expr> names, List<Variable> indices, Predicate<Variable> changed) {
    /** @param shared the unknowns to use for the outer loops; null entries and the rest get new ones */
    static Instance of(Access access, List<? extends @Nullable Variable> shared, Predicate<Variable> changed) {
        Map<Variable, Expr> names = new HashMap<>();
        List<Variable> indices = new ArrayList<>();
        for (Loop loop : access.loops()) {
            Variable given = indices.size() < shared.size() ? shared.get(indices.size()) : null;
            Variable index = given != null
                    ? given
                    : Variable.local(loop.index().name(), loop.index().type());
            indices.add(index);
            if (Stmts.written(loop.body()).contains(loop.index())) {
                names.remove(loop.index());
            } else {
                names.put(loop.index(), Ref.of(index));
            }
        }
        return new Instance(access, names, indices, changed);
    }

    /** The value in terms of the unknowns, or null if it varies in some other way. */
    @Nullable
    Expr value(Expr expr) {
        return Exprs.isInvariant(expr, variable -> changed.test(variable) && !names.containsKey(variable))
                ? Exprs.substitute(expr, names)
                : null;
    }

    /** A value that is evaluated outside the loop at a depth, where the indices from there on hold stale values. */
    private @Nullable Expr valueOutside(Expr expr, int depth) {
        Expr value = value(expr);
        return value == null || Exprs.mentions(value, indices.subList(depth, indices.size())::contains) ? null : value;
    }

    IndexRange range(int depth) {
        IndexRange range = IndexRange.of(access.loops().get(depth));
        return new IndexRange(
                indices.get(depth),
                range.low() == null ? null : valueOutside(range.low(), depth),
                range.high() == null ? null : valueOutside(range.high(), depth));
    }

    /** Where the loop at a depth starts, if that is known and it has a constant step other than one. */
    @Nullable
    Expr strideStart(int depth) {
        Loop loop = access.loops().get(depth);
        return stride(depth) > 1 ? valueOutside(loop.first(), depth) : null;
    }

    long stride(int depth) {
        return access.loops().get(depth).step() instanceof Int step ? Math.abs(step.value()) : 1;
    }

    /** Conditions on the unknowns. Where they say less than the program does, one of them is an unknown value. */
    List<Expr> domain(int firstFrame) {
        List<Expr> constraints = new ArrayList<>();
        int depth = 0;
        for (int at = 0; at < access.path().size(); at++) {
            Access.Frame frame = access.path().get(at);
            if (at >= firstFrame) {
                constraints.addAll(frame.statement() instanceof Loop loop ? bounds(loop, depth) : guard(frame, depth));
            }
            depth += frame.statement() instanceof Loop ? 1 : 0;
        }
        return constraints;
    }

    private List<Expr> bounds(Loop loop, int depth) {
        List<Expr> constraints = new ArrayList<>(range(depth).constraints());
        if (constraints.size() < 2 || !(loop.step() instanceof Int)) {
            constraints.add(new Unknown(Type.BOOL));
        }
        Expr start = strideStart(depth);
        if (start != null) {
            Expr offset = Exprs.subtract(Ref.of(indices.get(depth)), start);
            Expr whole = Exprs.binary(Operator.FLOOR_DIVIDE, offset, Exprs.constant(stride(depth)));
            constraints.add(Exprs.binary(Operator.EQUAL, offset, Exprs.multiply(whole, Exprs.constant(stride(depth)))));
        }
        return constraints;
    }

    private List<Expr> guard(Access.Frame frame, int depth) {
        Expr condition = frame.statement() instanceof If choice ? valueOutside(choice.condition(), depth) : null;
        if (condition == null) {
            return List.of(new Unknown(Type.BOOL));
        }
        return List.of(frame.block() == 0 ? condition : Exprs.not(condition));
    }
}
