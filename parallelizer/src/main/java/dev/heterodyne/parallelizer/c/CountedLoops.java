package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Affine;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Cast;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Recognizes the loops of C that are counted loops. */
final class CountedLoops {
    /** A header, and the increments beside the index's own. */
    record Header(Variable index, Expr last, Expr step, List<Stmt> otherIncrements) {}

    private CountedLoops() {}

    /** Null unless one increment steps an index towards a limit that nothing in the loop changes. */
    static @Nullable Header find(Expr condition, List<Stmt> body, List<Stmt> increments) {
        for (Stmt increment : increments) {
            if (increment instanceof Assign(Site _, Ref target, Expr value)
                    && target.variable().isScalar()
                    && target.type().isInteger()
                    && target.type().bytes() >= Integer.BYTES) {
                List<Stmt> others =
                        increments.stream().filter(other -> other != increment).toList();
                Header header = header(condition, target, value, body, others);
                if (header != null) {
                    return header;
                }
            }
        }
        return null;
    }

    private static @Nullable Header header(Expr condition, Ref index, Expr next, List<Stmt> body, List<Stmt> others) {
        Variable variable = index.variable();
        Predicate<Variable> changed = Stmts.changedBy(body).or(Stmts.changedBy(others));
        Expr step = Exprs.subtract(
                next instanceof Cast cast && cast.operand().type().isInteger() ? cast.operand() : next, index);
        if (changed.test(variable)
                || Stmts.mentioned(others).contains(variable)
                || !Exprs.isInvariant(step, changed.or(variable::equals))
                || !step.type().isInteger()
                || (!(step instanceof Int) && (Stmts.escapingJump(body) != null || Exprs.mayFault(step)))) {
            return null;
        }
        for (int sign : new int[] {1, -1}) {
            Expr last =
                    Exprs.sign(step) == -sign || Exprs.isConstant(step, 0) ? null : limit(condition, index, sign, step);
            if (last != null && Exprs.isInvariant(last, changed.or(variable::equals))) {
                // A step of the wrong sign would never end, unless the loop does not start.
                Expr size = Exprs.max(Exprs.multiply(Exprs.constant(sign), step), Exprs.ONE);
                return new Header(variable, last, Exprs.multiply(Exprs.constant(sign), size), others);
            }
        }
        return null;
    }

    /** The last value that a condition lets a rising or falling index take. */
    private static @Nullable Expr limit(Expr condition, Ref index, int sign, Expr step) {
        if (!(condition instanceof Binary(Operator operator, Expr left, Expr right, Type _))) {
            return null;
        }
        if (operator == Operator.AND) {
            Expr one = limit(left, index, sign, step);
            Expr other = limit(right, index, sign, step);
            if (one == null || other == null || Exprs.mayFault(other)) {
                return null;
            }
            return sign > 0 ? Exprs.min(one, other) : Exprs.max(one, other);
        }
        if (!operator.isComparison() || !left.type().isInteger()) {
            return null;
        }
        boolean onLeft = Exprs.mentions(left, index.variable());
        Expr offset = Exprs.subtract(onLeft ? left : right, index);
        Expr bound = Exprs.subtract(onLeft ? right : left, offset);
        boolean strict = operator == Operator.LESS || operator == Operator.GREATER || operator == Operator.NOT_EQUAL;
        boolean less = operator == Operator.LESS || operator == Operator.LESS_EQUAL;
        boolean fits = operator == Operator.NOT_EQUAL
                ? Exprs.isConstant(step, sign)
                : operator != Operator.EQUAL && (less == onLeft) == (sign > 0);
        // Unsigned values wrap around below zero, and the loop may rely on that.
        boolean wraps = (left.type().isUnsigned() || index.type().isUnsigned())
                && (!(offset instanceof Int number && number.value() >= 0)
                        || (sign < 0 && (!strict || !Exprs.isConstant(step, -1) || mayBeNegative(bound)))
                        || (bound instanceof Int limit && limit.value() < 0));
        return !fits || wraps ? null : strict ? Exprs.add(bound, -sign) : bound;
    }

    /** Whether a start has a difference in it, which an unsigned comparison would take for a great number. */
    static boolean mayBeNegative(Expr value) {
        Affine form = Affine.of(value);
        return form.constant() < 0 || form.terms().values().stream().anyMatch(factor -> factor < 0);
    }
}
