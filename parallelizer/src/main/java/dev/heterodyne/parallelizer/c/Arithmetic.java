package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Literal;
import dev.heterodyne.parallelizer.loop.Expr.Unary;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Type;
import java.util.Arrays;

/** C's operators and conversions, with those on constants folded. */
final class Arithmetic {
    private static final long EXACT_IN_FLOAT = 1 << 24;

    private Arithmetic() {}

    static Operator operator(String symbol) {
        return Arrays.stream(Operator.values())
                .filter(operator -> operator.symbol().equals(symbol) && operator != Operator.NEGATE)
                .findFirst()
                .orElseThrow(() -> new Unsupported("uses the operator " + symbol));
    }

    static Expr apply(Operator operator, Expr left, Expr right, Type type) {
        if (left instanceof Int(long a, Type _) && right instanceof Int(long b, Type _) && type.isInteger()) {
            Long value = switch (operator) {
                case ADD -> a + b;
                case SUBTRACT -> a - b;
                case MULTIPLY -> a * b;
                case DIVIDE -> a >= 0 && b > 0 ? a / b : null;
                case REMAINDER -> a >= 0 && b > 0 ? a % b : null;
                case SHIFT_LEFT -> a << b;
                case SHIFT_RIGHT -> a >= 0 ? a >> b : null;
                default -> null;
            };
            if (value != null) {
                return Exprs.cast(new Int(value, Type.I64), type);
            }
        }
        return new Binary(operator, left, right, type);
    }

    static Expr negate(Expr value) {
        return value instanceof Int number
                ? Exprs.cast(new Int(-number.value(), Type.I64), value.type())
                : new Unary(Operator.NEGATE, value, value.type());
    }

    static Expr real(double value, Type type) {
        if (Double.isInfinite(value)) {
            return Exprs.cast(new Literal("HD_INFINITY", Type.F32), type);
        }
        return new Literal(type == Type.F32 ? (float) value + "f" : Double.toString(value), type);
    }

    static Expr convert(Expr value, String type) {
        return Types.isTruth(type) ? Exprs.cast(truth(value), Type.U8) : convert(value, Types.require(type));
    }

    static Expr convert(Expr value, Type type) {
        if (type.isFloat() && value instanceof Int number && number.value() >= 0 && number.value() <= EXACT_IN_FLOAT) {
            return real((double) number.value(), type);
        }
        return Exprs.cast(value, type);
    }

    /** Zero or one. */
    static Expr truth(Expr value) {
        if (value instanceof Int number) {
            return number.value() == 0 ? Exprs.ZERO : Exprs.ONE;
        }
        boolean already = (value instanceof Unary unary && unary.operator() == Operator.NOT)
                || (value instanceof Binary binary
                        && (binary.operator().isComparison()
                                || binary.operator() == Operator.AND
                                || binary.operator() == Operator.OR));
        return already ? value : new Binary(Operator.NOT_EQUAL, value, convert(Exprs.ZERO, value.type()), Type.I32);
    }

    /** OpenCL C takes no floating value for a condition. */
    static Expr condition(Expr value) {
        return value.type().isFloat() ? truth(value) : value;
    }

    static Type promoted(Type type) {
        return type.bytes() < Integer.BYTES ? Type.I32 : type;
    }
}
