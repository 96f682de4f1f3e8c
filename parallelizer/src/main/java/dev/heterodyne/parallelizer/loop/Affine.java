package dev.heterodyne.parallelizer.loop;

import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Cast;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Unary;
import dev.heterodyne.parallelizer.loop.Expr.Unknown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An integer as a constant plus multiples of terms. A term is a scalar, or any part that is not linear, such as
 * {@code n * i} or {@code p[i]}. Products are multiplied out. Arithmetic is taken not to overflow.
 */
public record Affine(Map<Expr, Long> terms, long constant) {
    /** Greater factors are those of hashes, which do overflow. */
    private static final long LARGEST_FACTOR = 1L << 28;

    private static final long LARGEST_CONSTANT = Integer.MAX_VALUE;
    private static final int MOST_PRODUCTS = 32;

    public static Affine of(long constant) {
        return new Affine(Map.of(), constant);
    }

    public static Affine of(Expr expr) {
        Affine form = expr.type().isInteger() ? decompose(expr) : null;
        return form != null && form.isSmall() ? form : term(expr);
    }

    private static Affine term(Expr expr) {
        return new Affine(Map.of(expr, 1L), 0);
    }

    private static @Nullable Affine decompose(Expr expr) {
        if (expr instanceof Int number) {
            return of(number.value());
        }
        if (expr instanceof Cast(Expr operand, Type type) && keepsValue(operand, type)) {
            return of(operand);
        }
        if (expr instanceof Unary unary && unary.operator() == Operator.NEGATE) {
            return of(unary.operand()).times(-1);
        }
        if (!(expr instanceof Binary(Operator operator, Expr left, Expr right, Type _))) {
            return null;
        }
        return switch (operator) {
            case ADD -> of(left).plus(of(right));
            case SUBTRACT -> of(left).minus(of(right));
            case MULTIPLY -> of(left).times(of(right));
            case DIVIDE ->
                left instanceof Int a && right instanceof Int b && b.value() > 0 && a.value() >= 0
                        ? of(a.value() / b.value())
                        : null;
            default -> null;
        };
    }

    private static boolean keepsValue(Expr operand, Type type) {
        Type from = operand.type();
        return from.isInteger() && type.bytes() >= Integer.BYTES && type.bytes() >= from.bytes();
    }

    private boolean isSmall() {
        return isWithin(constant, LARGEST_CONSTANT)
                && terms.values().stream().allMatch(factor -> isWithin(factor, LARGEST_FACTOR));
    }

    private static boolean isWithin(long value, long limit) {
        return value >= -limit && value <= limit;
    }

    public boolean isConstant() {
        return terms.isEmpty();
    }

    public long coefficient(Variable scalar) {
        return terms.getOrDefault(Ref.of(scalar), 0L);
    }

    public Affine plus(Affine other) {
        Map<Expr, Long> sum = new LinkedHashMap<>(terms);
        other.terms.forEach((term, factor) -> {
            // Two unknowns are equal as records but not as values, so they must never cancel.
            boolean unknown = sum.containsKey(term) && Exprs.contains(term, Unknown.class::isInstance);
            if (!unknown) {
                sum.merge(term, factor, Long::sum);
            }
        });
        sum.values().removeIf(factor -> factor == 0);
        return new Affine(sum, constant + other.constant);
    }

    public Affine minus(Affine other) {
        return plus(other.times(-1));
    }

    public Affine times(long factor) {
        Map<Expr, Long> scaled = new LinkedHashMap<>();
        if (factor != 0) {
            terms.forEach((term, old) -> scaled.put(term, old * factor));
        }
        return new Affine(scaled, constant * factor);
    }

    private @Nullable Affine times(Affine other) {
        if (terms.size() * other.terms.size() > MOST_PRODUCTS) {
            return null;
        }
        Affine product = times(other.constant).plus(new Affine(other.terms, 0).times(constant));
        for (Map.Entry<Expr, Long> left : terms.entrySet()) {
            for (Map.Entry<Expr, Long> right : other.terms.entrySet()) {
                List<Expr> factors = new ArrayList<>(factors(left.getKey()));
                factors.addAll(factors(right.getKey()));
                product = product.plus(term(product(factors)).times(left.getValue() * right.getValue()));
            }
        }
        return product;
    }

    /** The factors of a term. */
    public static List<Expr> factors(Expr term) {
        if (term instanceof Binary(Operator operator, Expr left, Expr right, Type type)
                && operator == Operator.MULTIPLY
                && !type.isUnsigned()
                && !(left instanceof Int)
                && !(right instanceof Int)) {
            return Stream.concat(factors(left).stream(), factors(right).stream())
                    .toList();
        }
        return List.of(term instanceof Cast(Expr operand, Type type) && keepsValue(operand, type) ? operand : term);
    }

    /** The product of factors, in an order that does not depend on the one given. */
    public static Expr product(List<Expr> factors) {
        return factors.stream()
                .sorted(Comparator.comparing(Object::toString))
                .map(Exprs::signed)
                .reduce((left, right) -> Exprs.binary(Operator.MULTIPLY, left, right))
                .orElse(Exprs.ONE);
    }

    /** The quotient, if every coefficient is a multiple of the divisor. */
    public @Nullable Affine dividedBy(long divisor) {
        if (constant % divisor != 0 || terms.values().stream().anyMatch(factor -> factor % divisor != 0)) {
            return null;
        }
        Map<Expr, Long> quotient = new LinkedHashMap<>();
        terms.forEach((term, factor) -> quotient.put(term, factor / divisor));
        return new Affine(quotient, constant / divisor);
    }

    /** What multiplies a scalar, or null if the form is not linear in it. */
    public @Nullable Expr slope(Variable scalar) {
        Affine slope = of(0);
        for (Map.Entry<Expr, Long> term : terms.entrySet()) {
            if (Exprs.mentions(term.getKey(), scalar)) {
                List<Expr> rest = new ArrayList<>(factors(term.getKey()));
                if (!rest.remove(Ref.of(scalar)) || rest.stream().anyMatch(factor -> Exprs.mentions(factor, scalar))) {
                    return null;
                }
                slope = slope.plus(of(product(rest)).times(term.getValue()));
            }
        }
        return slope.toExpr();
    }

    public Expr toExpr() {
        return toExpr(false);
    }

    /** The expression, if asked with 64-bit arithmetic whatever the terms have. */
    public Expr toExpr(boolean wide) {
        List<Map.Entry<Expr, Long>> ordered = new ArrayList<>(terms.entrySet());
        ordered.sort(Comparator.comparing(term -> term.getValue() < 0));
        boolean constantFirst = ordered.isEmpty() || (ordered.getFirst().getValue() < 0 && constant > 0);
        Expr sum = constantFirst ? Exprs.constant(constant) : null;
        for (Map.Entry<Expr, Long> term : ordered) {
            List<Expr> factors = new ArrayList<>(factors(term.getKey()));
            factors.replaceAll(Exprs::signed);
            if (Math.abs(term.getValue()) != 1) {
                factors.addFirst(Exprs.constant(Math.abs(term.getValue())));
            }
            if (wide && (factors.size() > 1 || sum == null || sum.type() != Type.I64)) {
                factors.set(0, Exprs.cast(factors.getFirst(), Type.I64));
            }
            Expr part = factors.stream()
                    .reduce((left, right) -> Exprs.binary(Operator.MULTIPLY, left, right))
                    .orElseThrow();
            sum = append(sum, term.getValue() > 0, part);
        }
        return constantFirst || constant == 0
                ? Objects.requireNonNull(sum)
                : append(sum, constant > 0, Exprs.constant(Math.abs(constant)));
    }

    private static Expr append(@Nullable Expr sum, boolean positive, Expr part) {
        if (sum == null) {
            Type type = part.type().bytes() < Integer.BYTES ? Type.I32 : part.type();
            return positive ? part : new Unary(Operator.NEGATE, part, type);
        }
        return Exprs.binary(positive ? Operator.ADD : Operator.SUBTRACT, sum, part);
    }
}
