package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;

/** An integer expression as a constant plus multiples of terms, which are whatever is not a sum or a multiple. */
public record Linear(Map<Expr, Long> terms, long constant) {
    public static Linear of(long constant) {
        return new Linear(Map.of(), constant);
    }

    public static Linear of(Expr expression) {
        OptionalLong value = Constants.integer(expression);
        if (value.isPresent()) {
            return of(value.getAsLong());
        }
        Linear whole = new Linear(Map.of(expression, 1L), 0);
        if (!expression.type().isInteger()) {
            return whole;
        }
        return switch (expression) {
            case Expr.Parentheses(Expr inner) -> of(inner);
            case Expr.Unary(Operator sign, Expr operand) -> of(operand).times(sign == Operator.MINUS ? -1 : 1);
            case Expr.Binary(Operator operator, Expr left, Expr right, Type _) -> {
                Linear a = of(left);
                Linear b = of(right);
                yield switch (operator) {
                    case PLUS -> a.plus(b);
                    case MINUS -> a.minus(b);
                    case TIMES -> a.isConstant() ? b.times(a.constant) : b.isConstant() ? a.times(b.constant) : whole;
                    default -> whole;
                };
            }
            default -> whole;
        };
    }

    public boolean isConstant() {
        return terms.isEmpty();
    }

    public long coefficient(Symbol variable) {
        return terms.getOrDefault(new Expr.Name(variable), 0L);
    }

    public Linear without(Symbol variable) {
        return minus(of(new Expr.Name(variable)).times(coefficient(variable)));
    }

    public Linear plus(long amount) {
        return new Linear(terms, constant + amount);
    }

    public Linear plus(Linear other) {
        Map<Expr, Long> sum = new LinkedHashMap<>(terms);
        other.terms.forEach((term, factor) -> sum.merge(term, factor, Long::sum));
        sum.values().removeIf(factor -> factor == 0);
        return new Linear(sum, constant + other.constant);
    }

    public Linear minus(Linear other) {
        return plus(other.times(-1));
    }

    public Linear times(long factor) {
        Map<Expr, Long> product = new LinkedHashMap<>();
        if (factor != 0) {
            terms.forEach((term, own) -> product.put(term, own * factor));
        }
        return new Linear(product, constant * factor);
    }

    public Expr toExpr() {
        Expr sum = Expr.of(0);
        for (Map.Entry<Expr, Long> term : terms.entrySet()) {
            Expr multiple = Algebra.times(Expr.of(Math.abs(term.getValue())), term.getKey());
            sum = term.getValue() > 0 ? Algebra.plus(sum, multiple) : Algebra.minus(sum, multiple);
        }
        return Algebra.plus(sum, Expr.of(constant));
    }
}
