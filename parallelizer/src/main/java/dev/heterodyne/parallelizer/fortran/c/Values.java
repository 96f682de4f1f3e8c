package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Translates scalar expressions that are not strings. Each result can be an operand without further parentheses. */
final class Values {
    private final Translation in;
    private int subscriptDepth;

    Values(Translation in) {
        this.in = in;
    }

    String value(Expr expression, Type wanted) {
        return expression.type().equals(wanted) ? value(expression) : CText.cast(wanted, value(expression));
    }

    /** A subscript, a bound or a count. */
    String integer(Expr expression) {
        subscriptDepth++;
        String value = value(expression, Type.INTEGER);
        subscriptDepth--;
        return value;
    }

    String value(Expr expression) {
        return switch (expression) {
            case Expr.IntegerLiteral _, Expr.RealLiteral _, Expr.LogicalLiteral _, Expr.ComplexLiteral _ ->
                constant(expression);
            case Expr.Name(Symbol symbol) ->
                symbol.kind() == Symbol.Kind.CONSTANT ? constant(expression) : in.frame.scalar(symbol);
            case Expr.Element element -> in.frame.address(element.array()) + "[" + index(element) + "]";
            case Expr.Parentheses(Expr inner) -> value(inner);
            case Expr.Unary(Operator operator, Expr operand) ->
                "(" + (operator == Operator.NOT ? "!" : operator.spelling()) + value(operand) + ")";
            case Expr.Binary binary ->
                isNarrow(binary.type())
                        ? CText.cast(binary.type(), "(" + binary(binary) + ")")
                        : "(" + binary(binary) + ")";
            case Expr.FunctionCall call -> in.calls.value(call);
            case Expr.IntrinsicCall call -> in.intrinsics.value(call);
            default -> throw in.place.error("a number or a logical value is needed here");
        };
    }

    /** C would compute in a wider type. */
    private static boolean isNarrow(Type type) {
        return type.isInteger() && type.bytes() < Integer.BYTES;
    }

    private static String constant(Expr expression) {
        return CText.number(Objects.requireNonNull(Constants.fold(expression)));
    }

    /** How many elements into its array an element lies. */
    String index(Expr.Element element) {
        List<Dimension> dimensions = element.array().dimensions();
        Expr index = Expr.of(0);
        for (int i = dimensions.size() - 1; i >= 0; i--) {
            Dimension dimension = dimensions.get(i);
            Expr inner = dimension.upper() == null
                    ? index
                    : Algebra.times(Algebra.trips(dimension.lower(), dimension.upper(), Expr.of(1)), index);
            Expr within = Algebra.minus(element.subscripts().get(i), dimension.lower());
            index = i == dimensions.size() - 1 ? within : Algebra.plus(within, inner);
        }
        return integer(index);
    }

    /** A pointer to a variable, an element or a whole array. */
    String address(Expr variable) {
        return variable instanceof Expr.Name(Symbol symbol) ? in.frame.address(symbol) : "&" + value(variable);
    }

    /** A pointer to a copy of the value, which lasts to the end of the C block. */
    String copy(Expr expression) {
        return "&(" + CText.type(expression.type()) + "){" + value(expression) + "}";
    }

    /** A scalar assignment of any type, as a C expression. */
    String assign(Expr target, Expr value) {
        if (!value.type().isCharacter()) {
            boolean toLogical = target.type().isLogical() && value.type().isInteger();
            return value(target) + " = " + (toLogical ? "!!" : "") + value(value, target.type());
        }
        List<String> steps = new ArrayList<>();
        Strings.Text to = target.type().isCharacter()
                ? in.strings.text(target, steps)
                : new Strings.Text(
                        "(char *)" + address(target),
                        Integer.toString(target.type().bytes()));
        Strings.Text from = in.strings.text(value, steps);
        return CText.sequence(steps, CText.call("f_assign", to.arguments(), from.arguments()));
    }

    /** The value in a new variable, unless it is a literal. */
    Expr once(Expr value, Type type, List<String> steps) {
        Expr literal = value.type().equals(type) ? Constants.fold(value) : null;
        if (literal != null) {
            return literal;
        }
        Expr kept = new Expr.Name(in.frame.temporary(type));
        steps.add(assign(kept, value));
        return kept;
    }

    private String binary(Expr.Binary binary) {
        Operator operator = binary.operator();
        Expr left = binary.left();
        Expr right = binary.right();
        if (left.type().isCharacter()) {
            return in.strings.compare(left, right) + " " + spelling(operator) + " 0";
        }
        if (operator == Operator.EQV || operator == Operator.NEQV) {
            return "!" + value(left) + " " + spelling(operator) + " !" + value(right);
        }
        Type type = left.type().isLogical() ? Type.LOGICAL : Type.common(left.type(), right.type());
        if (operator == Operator.POWER) {
            return power(binary, type);
        }
        boolean scales = operator == Operator.TIMES || operator == Operator.DIVIDE;
        if (type.isComplex() && scales) {
            if (!right.type().isComplex()) {
                return value(left, type) + " " + spelling(operator) + " " + value(right, type.part());
            }
            return CText.typedCall(
                    operator == Operator.TIMES ? "times" : "divide", type, value(left, type), value(right, type));
        }
        // Old random number generators count on a product that wraps, which C does not promise.
        if (type.isInteger() && operator == Operator.TIMES && subscriptDepth == 0) {
            return CText.typedCall("times", type, value(left, type), value(right, type));
        }
        // A long sum must not become a deep nest of parentheses, which C compilers limit.
        boolean chain = left instanceof Expr.Binary inner
                && inner.type().equals(type)
                && !isNarrow(type)
                && !operator.isComparison()
                && inner.operator().precedence() == operator.precedence();
        return (chain ? binary((Expr.Binary) left) : value(left, type)) + " " + spelling(operator) + " "
                + value(right, type);
    }

    private String power(Expr.Binary power, Type type) {
        Expr literal = Constants.fold(power);
        if (literal != null) {
            return CText.number(literal);
        }
        String base = value(power.left(), type);
        if (Constants.integer(power.right()).orElse(0) == 2) {
            return CText.typedCall("square", type, base);
        }
        return power.right().type().isInteger()
                ? CText.typedCall("power", type, base, value(power.right(), Type.INTEGER))
                : CText.cast(
                        type,
                        CText.call(
                                type.isComplex() ? "f_complex_pow" : "__builtin_pow",
                                base,
                                value(power.right(), type)));
    }

    private static String spelling(Operator operator) {
        return switch (operator) {
            case EQ, EQV -> "==";
            case NE, NEQV -> "!=";
            case LT -> "<";
            case LE -> "<=";
            case GT -> ">";
            case GE -> ">=";
            case AND -> "&&";
            case OR -> "||";
            default -> operator.spelling();
        };
    }
}
