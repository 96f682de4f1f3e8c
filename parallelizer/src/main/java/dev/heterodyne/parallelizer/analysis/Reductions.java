package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Cast;
import dev.heterodyne.parallelizer.loop.Expr.Intrinsic;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Select;
import dev.heterodyne.parallelizer.loop.Expr.Unary;
import dev.heterodyne.parallelizer.loop.Expr.Unknown;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognizes the updates of a reduction. */
final class Reductions {
    private static final Set<Operator> ASSOCIATIVE = EnumSet.of(
            Operator.ADD,
            Operator.MULTIPLY,
            Operator.BIT_AND,
            Operator.BIT_OR,
            Operator.BIT_XOR,
            Operator.AND,
            Operator.OR,
            Operator.MIN,
            Operator.MAX);

    private final Ref target;
    private final List<Verdict.Reduction> updates = new ArrayList<>();
    /** The statements that are not updates, without the statements inside them. */
    private final List<Stmt> others = new ArrayList<>();

    private Reductions(Ref target) {
        this.target = target;
    }

    /** The reduction on a scalar or an element, if the loop uses that very reference for nothing else. */
    static Verdict.@Nullable Reduction find(Loop loop, Ref target) {
        var search = new Reductions(target);
        search.scan(loop.body());
        if (search.updates.isEmpty() || search.updates.stream().distinct().count() > 1) {
            return null;
        }
        Verdict.Reduction reduction = search.updates.getFirst();
        Predicate<Expr> involved = part -> part.equals(target)
                || (part instanceof Ref ref && reduction.companions().contains(ref.variable()));
        boolean usedElsewhere = search.others.stream()
                .flatMap(other -> Stream.concat(Stmts.evaluated(other).stream(), Stmts.targets(other).stream()))
                .anyMatch(value -> Exprs.contains(value, involved));
        return usedElsewhere ? null : reduction;
    }

    private void scan(List<Stmt> block) {
        for (Stmt statement : block) {
            Verdict.Reduction update = null;
            if (statement instanceof Assign assign && assign.target().equals(target)) {
                Operator operator = operator(assign.value());
                update = operator == null ? null : new Verdict.Reduction(target, operator, List.of(), false);
            } else if (statement instanceof If choice) {
                update = guardedExtreme(choice);
            }
            if (update != null) {
                updates.add(update);
            } else {
                others.add(statement);
                Stmts.blocks(statement).forEach(this::scan);
            }
        }
    }

    private boolean isFree(Expr value) {
        return !Exprs.contains(value, target::equals);
    }

    private @Nullable Operator operator(Expr assigned) {
        Expr value = assigned instanceof Cast cast && isSameKind(cast.operand().type()) ? cast.operand() : assigned;
        if (value instanceof Select(Expr condition, Expr then, Expr otherwise, Type _)) {
            boolean keepsOnElse = widened(otherwise).equals(target);
            return keepsOnElse || widened(then).equals(target)
                    ? extreme(keepsOnElse ? condition : Exprs.not(condition), keepsOnElse ? then : otherwise)
                    : null;
        }
        Operator operator = operatorOf(value);
        if (operator == null || !ASSOCIATIVE.contains(operator) || !holdsTargetOnce(value, operator)) {
            return null;
        }
        // A minimum that is cut down to a narrower integer need not be the least.
        boolean ordering = operator == Operator.MIN || operator == Operator.MAX;
        return ordering && value.type() != target.type() && !target.type().isFloat() ? null : operator;
    }

    private static @Nullable Operator operatorOf(Expr value) {
        if (value instanceof Intrinsic call) {
            return switch (call.name().toLowerCase(Locale.ROOT)) {
                case "fmin", "fminf", "min", "min0", "amin1", "dmin1" -> Operator.MIN;
                case "fmax", "fmaxf", "max", "max0", "amax1", "dmax1" -> Operator.MAX;
                default -> null;
            };
        }
        if (value instanceof Binary binary) {
            return binary.operator() == Operator.SUBTRACT ? Operator.ADD : binary.operator();
        }
        return null;
    }

    private boolean isSameKind(Type type) {
        Type own = target.type();
        return type == own
                || (type.isFloat() && own.isFloat())
                || (type.isInteger() && own.isInteger() && type.bytes() >= own.bytes());
    }

    /** Whether the target is one operand of a chain of one operator, and is not subtracted. */
    private boolean holdsTargetOnce(Expr value, Operator operator) {
        if (value.equals(target)) {
            return true;
        }
        boolean logical = operator == Operator.AND || operator == Operator.OR;
        if (value instanceof Cast cast) {
            return (logical || isSameKind(cast.type())) && cast.operand().equals(target);
        }
        if (operatorOf(value) != operator || !(logical || isSameKind(value.type()))) {
            return false;
        }
        List<Expr> operands = Exprs.operands(value);
        List<Expr> holders =
                operands.stream().filter(operand -> !isFree(operand)).toList();
        boolean subtracted =
                value instanceof Binary binary && binary.operator() == Operator.SUBTRACT && isFree(binary.left());
        return holders.size() == 1 && !subtracted && holdsTargetOnce(holders.getFirst(), operator);
    }

    /** Matches {@code if (x > best) { best = x; where = i; }}. */
    private Verdict.@Nullable Reduction guardedExtreme(If choice) {
        boolean inverted = choice.then().isEmpty();
        if (!inverted && !choice.otherwise().isEmpty()) {
            return null;
        }
        Expr condition = inverted ? Exprs.not(choice.condition()) : choice.condition();
        Expr candidate = null;
        List<Variable> companions = new ArrayList<>();
        List<Expr> values = new ArrayList<>(List.of(condition));
        for (Stmt statement : inverted ? choice.otherwise() : choice.then()) {
            if (!(statement instanceof Assign assign) || !isFree(assign.value())) {
                return null;
            }
            values.add(assign.value());
            if (assign.target().equals(target) && candidate == null) {
                candidate = assign.value();
            } else if (assign.target().variable().isScalar() && !assign.target().equals(target)) {
                companions.add(assign.target().variable());
            } else {
                return null;
            }
        }
        Operator operator = candidate == null ? null : extreme(condition, candidate);
        if (operator == null || values.stream().anyMatch(value -> Exprs.mentions(value, companions::contains))) {
            return null;
        }
        return new Verdict.Reduction(target, operator, companions, !companions.isEmpty() && admitsTie(condition));
    }

    /** The extreme that is kept by taking a candidate when a condition holds. */
    private @Nullable Operator extreme(Expr condition, Expr taken) {
        if (condition instanceof Unary unary && unary.operator() == Operator.NOT) {
            Operator opposite = extreme(unary.operand(), taken);
            return opposite == null ? null : opposite == Operator.MIN ? Operator.MAX : Operator.MIN;
        }
        Expr candidate = widened(taken);
        if (!(condition instanceof Binary(Operator operator, Expr left, Expr right, Type _))
                || operator.precedence() != Operator.LESS.precedence()
                || !isFree(candidate)
                || !(candidate.type() == target.type() || widens(candidate.type(), target.type()))
                || Exprs.contains(candidate, Unknown.class::isInstance)) {
            return null;
        }
        boolean greater = operator == Operator.GREATER || operator == Operator.GREATER_EQUAL;
        if (widened(left).equals(candidate) && widened(right).equals(target)) {
            return greater ? Operator.MAX : Operator.MIN;
        }
        if (widened(left).equals(target) && widened(right).equals(candidate)) {
            return greater ? Operator.MIN : Operator.MAX;
        }
        return null;
    }

    private static boolean admitsTie(Expr condition) {
        if (condition instanceof Unary unary) {
            return !admitsTie(unary.operand());
        }
        Operator operator = ((Binary) condition).operator();
        return operator == Operator.LESS_EQUAL || operator == Operator.GREATER_EQUAL;
    }

    /** The value inside casts that lose nothing. */
    private static Expr widened(Expr value) {
        return value instanceof Cast cast && widens(cast.operand().type(), cast.type())
                ? widened(cast.operand())
                : value;
    }

    private static boolean widens(Type from, Type to) {
        return from.bytes() < to.bytes() && from.isFloat() == to.isFloat() && (from.isUnsigned() || !to.isUnsigned());
    }
}
