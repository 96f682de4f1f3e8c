package dev.heterodyne.parallelizer.loop;

import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Cast;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Intrinsic;
import dev.heterodyne.parallelizer.loop.Expr.Literal;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Select;
import dev.heterodyne.parallelizer.loop.Expr.Unary;
import dev.heterodyne.parallelizer.loop.Expr.Unknown;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Builds, searches and rewrites expressions. The builders are for integers, and fold what they can. */
public final class Exprs {
    public static final Expr ZERO = constant(0);
    public static final Expr ONE = constant(1);

    private Exprs() {}

    public static Expr constant(long value) {
        return new Int(value, value == (int) value ? Type.I32 : Type.I64);
    }

    public static boolean isConstant(Expr expr, long value) {
        return expr instanceof Int number && number.value() == value;
    }

    private static boolean isWide(Expr left, Expr right) {
        return left.type().bytes() == Long.BYTES || right.type().bytes() == Long.BYTES;
    }

    public static Expr add(Expr left, Expr right) {
        return Affine.of(left).plus(Affine.of(right)).toExpr(isWide(left, right));
    }

    public static Expr add(Expr left, long right) {
        return add(left, constant(right));
    }

    public static Expr subtract(Expr left, Expr right) {
        return Affine.of(left).minus(Affine.of(right)).toExpr(isWide(left, right));
    }

    public static Expr multiply(Expr left, Expr right) {
        return Affine.of(binary(Operator.MULTIPLY, signed(left), signed(right))).toExpr(isWide(left, right));
    }

    public static Expr divide(Expr left, Expr right) {
        if (right instanceof Int divisor && divisor.value() != 0) {
            Affine exact = Affine.of(left).dividedBy(divisor.value());
            if (exact != null) {
                return exact.toExpr(isWide(left, right));
            }
            if (left instanceof Int dividend) {
                return constant(dividend.value() / divisor.value());
            }
        }
        return binary(Operator.DIVIDE, signed(left), signed(right));
    }

    public static Expr min(Expr left, Expr right) {
        Affine difference = Affine.of(left).minus(Affine.of(right));
        if (difference.isConstant()) {
            return difference.constant() <= 0 ? left : right;
        }
        return binary(Operator.MIN, signed(left), signed(right));
    }

    public static Expr max(Expr left, Expr right) {
        Affine difference = Affine.of(left).minus(Affine.of(right));
        if (difference.isConstant()) {
            return difference.constant() >= 0 ? left : right;
        }
        return binary(Operator.MAX, signed(left), signed(right));
    }

    public static Expr lessEqual(Expr left, Expr right) {
        Affine difference = Affine.of(left).minus(Affine.of(right));
        if (difference.isConstant()) {
            return difference.constant() <= 0 ? ONE : ZERO;
        }
        return Affine.of(right).constant() < 0
                ? binary(Operator.LESS, signed(left), add(right, 1))
                : binary(Operator.LESS_EQUAL, signed(left), signed(right));
    }

    public static Expr and(Expr left, Expr right) {
        if (isConstant(left, 0) || isConstant(right, 1) || left.equals(right)) {
            return left;
        }
        return isConstant(left, 1) || isConstant(right, 0) ? right : binary(Operator.AND, left, right);
    }

    public static Expr not(Expr condition) {
        return new Unary(Operator.NOT, condition, Type.I32);
    }

    /** An operation with the wider of its operands' types, or a truth value. It does not fold. */
    public static Expr binary(Operator operator, Expr left, Expr right) {
        boolean truth = operator.isComparison() || operator == Operator.AND || operator == Operator.OR;
        Type wider = left.type().compareTo(right.type()) >= 0 ? left.type() : right.type();
        return new Binary(operator, left, right, truth || wider.compareTo(Type.I32) < 0 ? Type.I32 : wider);
    }

    public static Expr cast(Expr value, Type type) {
        if (value instanceof Int number && type.isInteger()) {
            int unused = Long.SIZE - Byte.SIZE * type.bytes();
            long high = number.value() << unused;
            return new Int(type.isUnsigned() ? high >>> unused : high >> unused, type);
        }
        if (value instanceof Cast(Expr inner, Type wider)
                && inner.type() == type
                && type.isInteger()
                && wider.isInteger()
                && wider.bytes() >= type.bytes()) {
            return inner;
        }
        return value.type() == type ? value : new Cast(value, type);
    }

    /** The value in a type whose arithmetic does not wrap around at zero. */
    public static Expr signed(Expr value) {
        return value.type() == Type.U32 || value.type() == Type.U64 ? cast(value, Type.I64) : value;
    }

    /** The sign of a loop's step, or zero if it is not known. */
    public static int sign(Expr step) {
        Affine form = Affine.of(step);
        if (form.isConstant()) {
            return Long.signum(form.constant());
        }
        Map.Entry<Expr, Long> term = form.terms().entrySet().iterator().next();
        boolean positive = term.getKey() instanceof Binary bound
                && bound.operator() == Operator.MAX
                && isConstant(bound.right(), 1);
        return positive && form.terms().size() == 1 && form.constant() == 0 ? Long.signum(term.getValue()) : 0;
    }

    /** Whether an index has not yet passed the end of a loop whose step has a known sign. */
    public static Expr isWithin(Loop loop, Expr index) {
        return sign(loop.step()) > 0 ? lessEqual(index, loop.last()) : lessEqual(loop.last(), index);
    }

    /** The value that a loop leaves in its index. */
    public static Expr indexAfter(Loop loop) {
        return indexAt(loop, max(trips(loop), ZERO));
    }

    /** How often a loop runs, or a number below one if it does not. */
    public static Expr trips(Loop loop) {
        return divide(add(subtract(loop.last(), loop.first()), loop.step()), loop.step());
    }

    /** The index in an iteration, counted from zero. */
    public static Expr indexAt(Loop loop, Expr iteration) {
        return add(loop.first(), multiply(loop.step(), iteration));
    }

    public static List<Expr> operands(Expr expr) {
        return switch (expr) {
            case Int _, Literal _, Unknown _ -> List.of();
            case Ref ref -> ref.subscripts();
            case Unary unary -> List.of(unary.operand());
            case Binary binary -> List.of(binary.left(), binary.right());
            case Select select -> List.of(select.condition(), select.then(), select.otherwise());
            case Cast cast -> List.of(cast.operand());
            case Intrinsic call -> call.arguments();
        };
    }

    /** The expression with each direct operand changed. */
    public static Expr mapOperands(Expr expr, UnaryOperator<Expr> change) {
        return switch (expr) {
            case Int _, Literal _, Unknown _ -> expr;
            case Ref ref -> mapSubscripts(ref, change);
            case Unary unary -> new Unary(unary.operator(), change.apply(unary.operand()), unary.type());
            case Binary(Operator operator, Expr left, Expr right, Type type) ->
                new Binary(operator, change.apply(left), change.apply(right), type);
            case Select(Expr condition, Expr then, Expr otherwise, Type type) ->
                new Select(change.apply(condition), change.apply(then), change.apply(otherwise), type);
            case Cast cast -> cast(change.apply(cast.operand()), cast.type());
            case Intrinsic call ->
                new Intrinsic(call.name(), call.arguments().stream().map(change).toList(), call.type());
        };
    }

    public static Ref mapSubscripts(Ref ref, UnaryOperator<Expr> change) {
        return new Ref(ref.variable(), ref.subscripts().stream().map(change).toList());
    }

    /** Replaces scalars by values, and tidies the subscripts that this changes. */
    public static Expr substitute(Expr expr, Map<Variable, ? extends Expr> values) {
        if (!mentions(expr, values::containsKey)) {
            return expr;
        }
        if (expr instanceof Ref ref) {
            Expr value = values.get(ref.variable());
            return value != null
                    ? cast(value, ref.type())
                    : mapSubscripts(ref, subscript -> tidy(substitute(subscript, values)));
        }
        return mapOperands(expr, operand -> substitute(operand, values));
    }

    /** Collects the terms of a subscript or a bound. */
    public static Expr tidy(Expr expr) {
        return Affine.of(expr).toExpr(isWide(expr, expr));
    }

    /** Whether the expression or any part of it passes a test. */
    public static boolean contains(Expr expr, Predicate<Expr> test) {
        if (test.test(expr)) {
            return true;
        }
        for (Expr operand : operands(expr)) {
            if (contains(operand, test)) {
                return true;
            }
        }
        return false;
    }

    public static boolean mentions(Expr expr, Predicate<Variable> test) {
        return contains(expr, part -> part instanceof Ref ref && test.test(ref.variable()));
    }

    public static boolean mentions(Expr expr, Variable variable) {
        return mentions(expr, variable::equals);
    }

    /** Whether the value stays the same while only these variables change. */
    public static boolean isInvariant(Expr expr, Predicate<Variable> changes) {
        return !contains(
                expr, part -> part instanceof Unknown || (part instanceof Ref ref && changes.test(ref.variable())));
    }

    /** Whether evaluating a value, where the program would not, could stop the program. */
    public static boolean mayFault(Expr value) {
        return mayDivideByZero(value) || mentions(value, variable -> !variable.isScalar());
    }

    public static boolean mayDivideByZero(Expr value) {
        return contains(
                value,
                part -> part instanceof Binary(Operator operator, Expr _, Expr divisor, Type type)
                        && type.isInteger()
                        && (operator == Operator.DIVIDE || operator == Operator.REMAINDER)
                        && Exprs.sign(divisor) == 0);
    }

    /** Visits every reference, those in subscripts before the one that they belong to. */
    public static void forEachRef(Expr expr, Consumer<Ref> visit) {
        for (Expr operand : operands(expr)) {
            forEachRef(operand, visit);
        }
        if (expr instanceof Ref ref) {
            visit.accept(ref);
        }
    }

    public static int size(Expr expr) {
        return 1 + operands(expr).stream().mapToInt(Exprs::size).sum();
    }
}
