package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Affine;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Cast;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Unary;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes expressions in isl's notation. Whatever does not depend on the unknowns becomes a parameter. */
final class IslText {
    private static final String TRUE = "true";

    private final Map<Variable, String> unknowns = new LinkedHashMap<>();
    private final Map<Expr, String> parameters = new LinkedHashMap<>();
    private final List<String> quantified = new ArrayList<>();
    private final List<String> definitions = new ArrayList<>();
    private int quantifiedCount;
    private boolean exact = true;

    /** Declares unknowns, and gives their names as a list. */
    String declare(Collection<Variable> variables) {
        return variables.stream()
                .map(variable -> unknowns.computeIfAbsent(variable, _ -> "i" + unknowns.size()))
                .collect(Collectors.joining(", "));
    }

    /** What goes before the braces, once all that is between them has been written. */
    String header() {
        return "[" + String.join(", ", parameters.values()) + "] -> ";
    }

    Map<String, Expr> parameters() {
        Map<String, Expr> byName = new HashMap<>();
        parameters.forEach((value, name) -> byName.put(name, value));
        return byName;
    }

    /** Whether the last formula said all that its conditions did. If not, it admits more. */
    boolean wasExact() {
        return exact;
    }

    /** The conjunction of conditions, for some values of the hidden unknowns. */
    String formula(List<Expr> conditions, Collection<Variable> hidden) {
        exact = true;
        if (!hidden.isEmpty()) {
            quantified.add(declare(hidden));
        }
        Set<String> parts = new LinkedHashSet<>();
        conditions.forEach(condition -> parts.add(condition(condition, true)));
        parts.addAll(definitions);
        parts.remove(TRUE);
        String body = parts.isEmpty() ? TRUE : String.join(" and ", parts);
        String text = quantified.isEmpty() ? body : "exists (" + String.join(", ", quantified) + " : " + body + ")";
        quantified.clear();
        definitions.clear();
        return text;
    }

    /** Whether no part of a value can wrap around, as unsigned arithmetic does by design. */
    static boolean isSigned(Expr value) {
        if (value instanceof Ref || value instanceof Int) {
            return !(value instanceof Int number
                    && number.value() < 0
                    && number.type().isUnsigned());
        }
        boolean harmless = !value.type().isUnsigned()
                || (value instanceof Binary sum && sum.operator() == Operator.ADD && sum.type() == Type.U64)
                || (value instanceof Cast cast && cast.operand().type().isUnsigned());
        return harmless && Exprs.operands(value).stream().allMatch(IslText::isSigned);
    }

    private String condition(Expr condition, boolean holds) {
        if (condition instanceof Unary unary && unary.operator() == Operator.NOT) {
            return condition(unary.operand(), !holds);
        }
        if (condition instanceof Binary(Operator operator, Expr left, Expr right, Type _)) {
            if (operator == Operator.AND || operator == Operator.OR) {
                String word = (operator == Operator.AND) == holds ? " and " : " or ";
                return "(" + condition(left, holds) + word + condition(right, holds) + ")";
            }
            if (operator.isComparison()
                    && left.type().isInteger()
                    && right.type().isInteger()) {
                String text = isSigned(left) && isSigned(right) ? comparison(operator, left, right, holds) : null;
                if (text != null) {
                    return text;
                }
            }
        }
        String value = condition.type().isInteger() && isSigned(condition) ? value(condition) : parameter(condition);
        if (value == null) {
            exact = false;
            return TRUE;
        }
        return holds ? "(" + value + " < 0 or " + value + " > 0)" : value + " = 0";
    }

    private @Nullable String comparison(Operator operator, Expr left, Expr right, boolean holds) {
        Affine difference = Affine.of(right).minus(Affine.of(left));
        Affine negated = difference.times(-1);
        Affine one = Affine.of(1);
        return switch (operator) {
            case LESS -> notNegative(holds ? difference.minus(one) : negated);
            case LESS_EQUAL -> notNegative(holds ? difference : negated.minus(one));
            case GREATER -> notNegative(holds ? negated.minus(one) : difference);
            case GREATER_EQUAL -> notNegative(holds ? negated : difference.minus(one));
            default -> {
                String value = value(difference);
                boolean equal = (operator == Operator.EQUAL) == holds;
                yield value == null ? null : equal ? value + " = 0" : "(" + value + " < 0 or " + value + " > 0)";
            }
        };
    }

    /** Takes apart the minima and maxima of loop bounds, which would otherwise double the cases. */
    private @Nullable String notNegative(Affine form) {
        for (Map.Entry<Expr, Long> term : form.terms().entrySet()) {
            long factor = term.getValue();
            if (term.getKey() instanceof Binary(Operator operator, Expr left, Expr right, Type type)
                    && type.isInteger()
                    && operator == (factor > 0 ? Operator.MIN : Operator.MAX)) {
                Affine rest = form.minus(Affine.of(term.getKey()).times(factor));
                String one = notNegative(rest.plus(Affine.of(left).times(factor)));
                String other = notNegative(rest.plus(Affine.of(right).times(factor)));
                return one == null || other == null ? null : "(" + one + " and " + other + ")";
            }
        }
        String value = value(form);
        return value == null ? null : value + " >= 0";
    }

    private @Nullable String value(Expr expr) {
        return value(Affine.of(expr));
    }

    private @Nullable String value(Affine form) {
        var text = new StringBuilder(Long.toString(form.constant()));
        for (Map.Entry<Expr, Long> term : form.terms().entrySet()) {
            String name = term(term.getKey());
            if (name == null) {
                return null;
            }
            long size = Math.abs(term.getValue());
            text.append(term.getValue() < 0 ? " - " : " + ").append(size == 1 ? name : size + "*" + name);
        }
        return text.toString();
    }

    private @Nullable String term(Expr term) {
        if (term instanceof Ref ref && unknowns.containsKey(ref.variable())) {
            return unknowns.get(ref.variable());
        }
        if (term instanceof Binary binary && binary.type().isInteger() && isSigned(binary)) {
            String name = "e" + quantifiedCount++;
            String definition = definition(name, binary);
            if (definition != null) {
                quantified.add(name);
                definitions.add("(" + definition + ")");
                return name;
            }
        }
        return parameter(term);
    }

    /** Constraints that only the operation's value meets. */
    private @Nullable String definition(String name, Binary operation) {
        long divisor = operation.right() instanceof Int number ? number.value() : 0;
        String pattern = switch (operation.operator()) {
            case MIN -> "(@e = @a and @a <= @b) or (@e = @b and @b < @a)";
            case MAX -> "(@e = @a and @a >= @b) or (@e = @b and @b > @a)";
            case FLOOR_DIVIDE -> divisor > 0 ? "@d*@e <= @a < @d*@e + @d" : null;
            case DIVIDE ->
                divisor > 0 ? "(@a >= 0 and @d*@e <= @a < @d*@e + @d) or (@a < 0 and @d*@e - @d < @a <= @d*@e)" : null;
            case REMAINDER ->
                divisor > 0
                        ? "exists (q@e : @a = @d*q@e + @e) and"
                                + " ((@a >= 0 and 0 <= @e < @d) or (@a < 0 and -@d < @e <= 0))"
                        : null;
            default -> null;
        };
        String left = pattern == null ? null : value(operation.left());
        String right = pattern == null ? null : value(operation.right());
        if (pattern == null || left == null || right == null) {
            return null;
        }
        return pattern.replace("@a", left)
                .replace("@b", right)
                .replace("@e", name)
                .replace("@d", Long.toString(divisor));
    }

    private @Nullable String parameter(Expr term) {
        return Exprs.isInvariant(term, unknowns::containsKey)
                ? parameters.computeIfAbsent(term, _ -> "p" + parameters.size())
                : null;
    }
}
