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
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Spells expressions for messages. A subclass that spells names, constants and casts exactly prints code. */
public class ExprText {
    protected static final int PRIMARY = 16;
    protected static final int PREFIX = 14;
    private static final int CONDITIONAL = 3;

    /** Text, with the precedence of its outermost operator. */
    protected record Text(String text, int precedence) {
        public Text {}

        public String atLeast(int wanted) {
            return precedence >= wanted ? text : "(" + text + ")";
        }
    }

    private final Procedure.Language language;

    public ExprText(Procedure.Language language) {
        this.language = language;
    }

    public final String of(Expr expr) {
        return text(expr).text();
    }

    protected final String list(List<Expr> values, String separator) {
        return values.stream().map(this::of).collect(Collectors.joining(separator));
    }

    protected final Text text(Expr expr) {
        return switch (expr) {
            case Int number -> signedText(integer(number));
            case Literal literal -> signedText(literal.text());
            case Unknown _ -> new Text("*", PRIMARY);
            case Ref ref -> new Text(reference(ref), PRIMARY);
            case Unary unary -> {
                // Two minus signs in a row would be a decrement.
                int wanted = unary.operator() == Operator.NEGATE ? PRIMARY : PREFIX;
                yield new Text(unary.operator().symbol() + text(unary.operand()).atLeast(wanted), PREFIX);
            }
            case Binary binary -> binary(binary);
            case Select(Expr condition, Expr then, Expr otherwise, Type _) ->
                new Text(
                        text(condition).atLeast(CONDITIONAL + 1) + " ? " + of(then) + " : "
                                + text(otherwise).atLeast(CONDITIONAL),
                        CONDITIONAL);
            case Cast cast -> cast(cast);
            case Intrinsic call -> call(call);
        };
    }

    private static Text signedText(String constant) {
        return new Text(constant, constant.startsWith("-") ? PREFIX : PRIMARY);
    }

    protected String integer(Int number) {
        return Long.toString(number.value());
    }

    protected String reference(Ref ref) {
        String name = ref.variable().name();
        if (ref.subscripts().isEmpty()) {
            return name;
        }
        if (language == Procedure.Language.FORTRAN) {
            return name + "(" + list(ref.subscripts(), ", ") + ")";
        }
        // The name of a member, such as p[].x, has places for the first subscripts.
        for (Expr subscript : ref.subscripts()) {
            String brackets = "[" + of(subscript) + "]";
            name = name.contains("[]")
                    ? name.replaceFirst("\\[]", Matcher.quoteReplacement(brackets))
                    : name + brackets;
        }
        return name.replace("[0].", "->");
    }

    protected Text cast(Cast cast) {
        return text(cast.operand());
    }

    protected Text call(Intrinsic call) {
        return function(call.name(), call.arguments());
    }

    protected final Text function(String name, List<Expr> arguments) {
        return new Text(name + "(" + list(arguments, ", ") + ")", PRIMARY);
    }

    protected Text binary(Binary binary) {
        Operator operator = binary.operator();
        if (operator.isFunction()) {
            return function(operator.symbol(), List.of(binary.left(), binary.right()));
        }
        int precedence = operator.precedence();
        // Readers and compilers' warnings want more parentheses around shifts, bit operations and || than C does.
        int clear = switch (operator) {
            case SHIFT_LEFT, SHIFT_RIGHT, BIT_AND, BIT_XOR, BIT_OR -> Operator.MULTIPLY.precedence();
            case OR -> Operator.AND.precedence() + 1;
            default -> operator.isComparison() ? Operator.SHIFT_LEFT.precedence() : precedence;
        };
        return new Text(
                text(binary.left()).atLeast(clear) + " " + operator.symbol() + " "
                        + text(binary.right()).atLeast(Math.max(clear, precedence + 1)),
                precedence);
    }
}
