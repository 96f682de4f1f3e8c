package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.function.Predicate;

/** Searches Fortran expressions. */
public final class Exprs {
    private Exprs() {}

    public static boolean contains(Expr expression, Predicate<Expr> test) {
        return test.test(expression) || expression.children().stream().anyMatch(child -> contains(child, test));
    }

    public static boolean mentions(Expr expression, Predicate<Symbol> test) {
        return contains(expression, part -> {
            Symbol variable = part.variable();
            return variable != null && test.test(variable);
        });
    }

    public static boolean hasCall(Expr expression) {
        return contains(expression, Expr.FunctionCall.class::isInstance);
    }

    /** Whether it can be evaluated where the program would not have, with no risk of a fault. */
    public static boolean isHarmless(Expr expression) {
        return !contains(expression, part -> switch (part) {
            case Expr.IntegerLiteral _, Expr.Parentheses _, Expr.Unary _ -> false;
            case Expr.Name name -> !name.type().isInteger() || name.rank() > 0;
            case Expr.Binary(Operator operator, Expr _, Expr right, Type _) ->
                (operator == Operator.DIVIDE || operator == Operator.POWER) && !isPositive(right);
            case Expr.IntrinsicCall call ->
                switch (call.function()) {
                    case MIN, MAX, ABS -> false;
                    case MOD -> !isPositive(call.arguments().getLast());
                    default -> true;
                };
            default -> true;
        });
    }

    public static boolean isPositive(Expr expression) {
        return Constants.integer(expression).orElse(0) > 0;
    }

    public static Expr bare(Expr expression) {
        return expression instanceof Expr.Parentheses(Expr inner) ? bare(inner) : expression;
    }
}
