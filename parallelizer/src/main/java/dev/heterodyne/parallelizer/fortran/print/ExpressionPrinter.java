package dev.heterodyne.parallelizer.fortran.print;

import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells expressions, adding the parentheses that a tree built by hand needs. */
final class ExpressionPrinter {
    private static final int TIGHTEST = 10;

    private ExpressionPrinter() {}

    static String print(Expr expression) {
        return print(expression, true);
    }

    static String list(List<Expr> expressions) {
        return list(expressions, true);
    }

    static String control(Control control, String separator) {
        boolean spaced = separator.endsWith(" ");
        return control.counter() + " = " + print(control.first(), spaced) + separator + print(control.last(), spaced)
                + (Algebra.is(control.step(), 1) ? "" : separator + print(control.step(), spaced));
    }

    /** As in a subscript, without blanks. */
    static String compact(@Nullable Expr expression) {
        return expression == null ? "" : print(expression, false);
    }

    private static String list(List<Expr> expressions, boolean spaced) {
        return expressions.stream().map(item -> print(item, spaced)).collect(Collectors.joining(spaced ? ", " : ","));
    }

    private static String print(Expr expression, boolean spaced) {
        return switch (expression) {
            case Expr.IntegerLiteral(long value, Type type) ->
                value + (type.equals(Type.INTEGER) ? "" : "_" + type.bytes());
            case Expr.RealLiteral real -> real.text();
            case Expr.ComplexLiteral(Expr real, Expr imaginary) -> "(" + list(List.of(real, imaginary), spaced) + ")";
            case Expr.LogicalLiteral(boolean value) -> value ? ".TRUE." : ".FALSE.";
            case Expr.StringLiteral(String value, boolean hollerith) ->
                hollerith ? Cards.hollerith(value) : "'" + value.replace("'", "''") + "'";
            case Expr.Name(Symbol symbol) -> symbol.name();
            case Expr.Element(Symbol array, List<Expr> subscripts) -> array + "(" + list(subscripts, false) + ")";
            case Expr.Section(Symbol array, List<Expr> subscripts) -> array + "(" + list(subscripts, false) + ")";
            case Expr.Range(Expr first, Expr last, Expr step) ->
                compact(first) + ":" + compact(last) + (step == null ? "" : ":" + compact(step));
            case Expr.Substring(Expr string, Expr first, Expr last) ->
                compact(string) + "(" + compact(first) + ":" + compact(last) + ")";
            case Expr.Unary(Operator operator, Expr operand) ->
                operator.spelling()
                        + (operator == Operator.NOT && spaced ? " " : "")
                        + operand(operand, operator.precedence() + 1, spaced);
            case Expr.Binary(Operator operator, Expr left, Expr right, Type _) -> {
                int level = operator.precedence();
                boolean fromRight = operator == Operator.POWER;
                String gap = spaced && level <= Operator.PLUS.precedence() ? " " : "";
                yield operand(left, fromRight || operator.isComparison() ? level + 1 : level, spaced)
                        + gap
                        + operator.spelling()
                        + gap
                        + operand(right, fromRight ? level : level + 1, spaced);
            }
            case Expr.Parentheses(Expr inner) -> "(" + print(inner, spaced) + ")";
            case Expr.FunctionCall(Symbol function, List<Expr> arguments) ->
                function + "(" + list(arguments, spaced) + ")";
            case Expr.IntrinsicCall(Intrinsic function, String name, List<Expr> arguments, Type type) -> {
                boolean plain = function.compareTo(Intrinsic.CMPLX) > 0
                        || function.type(name, arguments).equals(type);
                yield name + "(" + list(arguments, spaced)
                        + (plain ? "" : ", " + type.part().bytes()) + ")";
            }
            case Expr.ArrayConstructor(List<Expr> items) -> "(/ " + list(items, true) + " /)";
            case Expr.ImpliedDo(List<Expr> items, Control control) ->
                "(" + list(items, true) + ", " + control(control, ", ") + ")";
            case Expr.LabelReference(int label) -> Integer.toString(label);
            case Expr.Star _ -> "*";
        };
    }

    private static String operand(Expr operand, int weakest, boolean spaced) {
        String text = print(operand, spaced);
        int precedence = switch (operand) {
            case Expr.Binary binary -> binary.operator().precedence();
            case Expr.Unary unary -> unary.operator().precedence();
            default -> text.startsWith("-") ? Operator.MINUS.precedence() : TIGHTEST;
        };
        return precedence < weakest ? "(" + text + ")" : text;
    }
}
