package dev.heterodyne.parallelizer.fortran.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Evaluates constant expressions, rounding each step as the running program would. */
public final class Constants {
    private Constants() {}

    public static OptionalLong integer(Expr expression) {
        return expression.type().isInteger() && fold(expression) instanceof Expr.IntegerLiteral literal
                ? OptionalLong.of(literal.value())
                : OptionalLong.empty();
    }

    /** The value as a literal, or an array constructor of literals; null if it is not a constant that we can find. */
    public static @Nullable Expr fold(Expr expression) {
        return switch (expression) {
            case Expr.IntegerLiteral _, Expr.RealLiteral _, Expr.LogicalLiteral _, Expr.StringLiteral _ -> expression;
            case Expr.ComplexLiteral(Expr real, Expr imaginary) -> {
                Expr x = fold(real);
                Expr y = fold(imaginary);
                yield x == null || y == null ? null : number(real(x), real(y), expression.type());
            }
            case Expr.Name(Symbol symbol) -> symbol.kind() == Symbol.Kind.CONSTANT ? symbol.folded() : null;
            case Expr.Parentheses(Expr inner) -> fold(inner);
            case Expr.Unary(Operator operator, Expr operand) ->
                switch (fold(operand)) {
                    case null -> null;
                    case Expr.ArrayConstructor _, Expr.StringLiteral _ -> null;
                    case Expr.LogicalLiteral(boolean value) -> new Expr.LogicalLiteral(!value);
                    case Expr value when operator == Operator.PLUS -> value;
                    case Expr.IntegerLiteral(long value, Type type) -> whole(-value, type);
                    case Expr value -> number(-real(value), -imaginary(value), value.type());
                };
            case Expr.Binary binary -> {
                Expr left = fold(binary.left());
                Expr right = left == null ? null : fold(binary.right());
                yield left == null || right == null || left.rank() + right.rank() > 0
                        ? null
                        : binary(binary.operator(), left, right, binary.type());
            }
            case Expr.IntrinsicCall call -> ConstantIntrinsics.fold(call);
            case Expr.ArrayConstructor(List<Expr> items) -> {
                List<Expr> folded = foldScalars(items);
                yield folded == null ? null : new Expr.ArrayConstructor(folded);
            }
            case Expr.Substring(Expr string, Expr first, Expr last) -> {
                if (!(fold(string) instanceof Expr.StringLiteral literal)) {
                    yield null;
                }
                String text = literal.value();
                long from = first == null ? 1 : integer(first).orElse(0);
                long to = last == null ? text.length() : integer(last).orElse(0);
                yield from < 1 || from > to || to > text.length()
                        ? null
                        : new Expr.StringLiteral(text.substring((int) from - 1, (int) to), false);
            }
            default -> null;
        };
    }

    static @Nullable List<Expr> foldScalars(List<Expr> expressions) {
        List<Expr> folded = new ArrayList<>();
        for (Expr expression : expressions) {
            Expr value = fold(expression);
            if (value == null || value.rank() > 0) {
                return null;
            }
            folded.add(value);
        }
        return folded;
    }

    /** A literal as an assignment would convert it; null if the types do not go together. */
    public static @Nullable Expr convert(Expr literal, Type type) {
        return switch (literal) {
            case Expr.ArrayConstructor(List<Expr> items) -> {
                List<Expr> converted =
                        items.stream().map(item -> convert(item, type)).toList();
                yield converted.contains(null) ? null : new Expr.ArrayConstructor(converted);
            }
            case Expr.StringLiteral string ->
                type.isCharacter() ? new Expr.StringLiteral(fit(string.value(), type.bytes()), false) : null;
            case Expr.LogicalLiteral _ -> type.isLogical() ? literal : null;
            case Expr.IntegerLiteral(long value, Type _) when type.isInteger() -> whole(value, type);
            default -> type.isNumeric() ? number(real(literal), imaginary(literal), type) : null;
        };
    }

    /** The text cut or padded with blanks to the length, if that is known. */
    public static String fit(String text, int length) {
        return length < 0
                ? text
                : text.length() >= length ? text.substring(0, length) : text + " ".repeat(length - text.length());
    }

    public static double real(Expr literal) {
        return switch (literal) {
            case Expr.IntegerLiteral integer -> (double) integer.value();
            case Expr.RealLiteral real -> real.value();
            case Expr.ComplexLiteral complex -> real(complex.real());
            default -> throw new IllegalArgumentException("not a number: " + literal);
        };
    }

    public static double imaginary(Expr literal) {
        return literal instanceof Expr.ComplexLiteral complex ? real(complex.imaginary()) : 0;
    }

    static Expr whole(long value, Type type) {
        int unused = Long.SIZE - Byte.SIZE * type.bytes();
        return new Expr.IntegerLiteral((value << unused) >> unused, type);
    }

    /** A literal of a numeric type. */
    public static Expr number(double real, double imaginary, Type type) {
        if (type.isComplex()) {
            return new Expr.ComplexLiteral(number(real, 0, type.part()), number(imaginary, 0, type.part()));
        }
        if (type.isInteger()) {
            return whole((long) real, type);
        }
        if (type.equals(Type.REAL)) {
            return new Expr.RealLiteral((float) real, Float.toString((float) real), type);
        }
        String text = Double.toString(real);
        return new Expr.RealLiteral(real, text.contains("E") ? text.replace('E', 'D') : text + "D0", type);
    }

    private static @Nullable Expr binary(Operator operator, Expr left, Expr right, Type type) {
        if (left instanceof Expr.LogicalLiteral(boolean a) && right instanceof Expr.LogicalLiteral(boolean b)) {
            return new Expr.LogicalLiteral(
                    switch (operator) {
                        case AND -> a && b;
                        case OR -> a || b;
                        case EQV -> a == b;
                        default -> a != b;
                    });
        }
        if (left instanceof Expr.StringLiteral a && right instanceof Expr.StringLiteral b) {
            int length = Math.max(a.value().length(), b.value().length());
            return operator == Operator.CONCATENATE
                    ? new Expr.StringLiteral(a.value() + b.value(), false)
                    : compare(operator, fit(a.value(), length).compareTo(fit(b.value(), length)));
        }
        if (!left.type().isNumeric() || !right.type().isNumeric()) {
            return null;
        }
        if (left instanceof Expr.IntegerLiteral a && right instanceof Expr.IntegerLiteral b) {
            return integers(operator, a.value(), b.value(), type);
        }
        Type common = Type.common(left.type(), right.type());
        Expr a = number(real(left), imaginary(left), common);
        Expr b = number(real(right), imaginary(right), common);
        return common.isComplex()
                ? complexes(operator, real(a), imaginary(a), real(b), imaginary(b), type)
                : reals(operator, real(a), real(b), type);
    }

    private static @Nullable Expr integers(Operator operator, long a, long b, Type type) {
        return switch (operator) {
            case PLUS -> whole(a + b, type);
            case MINUS -> whole(a - b, type);
            case TIMES -> whole(a * b, type);
            case DIVIDE -> b == 0 ? null : whole(a / b, type);
            case POWER -> {
                long power = b < 0 && Math.abs(a) != 1 ? 0 : 1;
                for (long left = Math.abs(b), square = a; left > 0; left >>= 1, square *= square) {
                    power *= left % 2 == 1 ? square : 1;
                }
                yield whole(power, type);
            }
            default -> compare(operator, Long.compare(a, b));
        };
    }

    private static Expr reals(Operator operator, double a, double b, Type type) {
        return switch (operator) {
            case PLUS -> number(a + b, 0, type);
            case MINUS -> number(a - b, 0, type);
            case TIMES -> number(a * b, 0, type);
            case DIVIDE -> number(a / b, 0, type);
            case POWER -> number(Math.pow(a, b), 0, type);
            default -> compare(operator, a == b ? 0 : Double.compare(a, b));
        };
    }

    private static @Nullable Expr complexes(Operator operator, double a, double b, double c, double d, Type type) {
        return switch (operator) {
            case PLUS -> number(a + c, b + d, type);
            case MINUS -> number(a - c, b - d, type);
            case TIMES -> number(a * c - b * d, a * d + b * c, type);
            case DIVIDE -> number((a * c + b * d) / (c * c + d * d), (b * c - a * d) / (c * c + d * d), type);
            case POWER -> {
                if (d != 0 || c != Math.rint(c) || Math.abs(c) > Long.SIZE) {
                    yield null;
                }
                double x = 1;
                double y = 0;
                for (int i = 0; i < Math.abs(c); i++) {
                    double next = x * a - y * b;
                    y = x * b + y * a;
                    x = next;
                }
                yield c < 0 ? complexes(Operator.DIVIDE, 1, 0, x, y, type) : number(x, y, type);
            }
            default -> compare(operator, a == c && b == d ? 0 : 1);
        };
    }

    private static Expr compare(Operator operator, int order) {
        return new Expr.LogicalLiteral(
                switch (operator) {
                    case EQ -> order == 0;
                    case LT -> order < 0;
                    case LE -> order <= 0;
                    case GT -> order > 0;
                    case GE -> order >= 0;
                    default -> order != 0;
                });
    }
}
