package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/** How C spells Fortran's types and constants. The names that start with {@code f_} are those of fortran.h. */
final class CText {
    private CText() {}

    /** A character variable is an array of these. */
    static String type(Type type) {
        return switch (type.base()) {
            case INTEGER, LOGICAL -> "f_i" + type.bytes();
            case REAL -> "f_r" + type.bytes();
            case COMPLEX -> "f_c" + type.bytes();
            case CHARACTER -> "char";
            case NONE -> "void";
        };
    }

    /** A call of the version for that type of a function of fortran.h. */
    static String typedCall(String function, Type type, String... arguments) {
        Type promoted = type.isInteger() && type.bytes() < Integer.BYTES ? Type.INTEGER : type;
        return call("f_" + function + type(promoted).substring(1), arguments);
    }

    static String call(String function, String... arguments) {
        return function + "(" + String.join(", ", arguments) + ")";
    }

    static String cast(Type type, String value) {
        return "((" + type(type) + ")" + value + ")";
    }

    /** The value, after the steps. */
    static String sequence(List<String> steps, String value) {
        return steps.isEmpty() ? value : "(" + String.join(", ", steps) + ", " + value + ")";
    }

    /** As gfortran names it, so that a library written for gfortran can be called. */
    static String external(String name) {
        return name.toLowerCase(Locale.ROOT) + "_";
    }

    static String label(int label) {
        return "L" + label;
    }

    /** Exact, since reals are written in hexadecimal. */
    static String number(Expr literal) {
        return switch (literal) {
            case Expr.IntegerLiteral(long value, Type type) -> {
                String suffix = type.bytes() == Long.BYTES ? "LL" : "";
                yield value >= 0 ? value + suffix : "(-" + -(value + 1) + suffix + " - 1)";
            }
            case Expr.LogicalLiteral(boolean value) -> value ? "1" : "0";
            case Expr.RealLiteral(double value, String _, Type type) ->
                cast(
                        type,
                        Double.toHexString(value)
                                .replace("Infinity", "__builtin_inf()")
                                .replace("NaN", "__builtin_nan(\"\")"));
            case Expr.ComplexLiteral(Expr real, Expr imaginary) ->
                call("__builtin_complex", number(real), number(imaginary));
            default -> throw new IllegalArgumentException("not a number: " + literal);
        };
    }

    /** A literal of the bytes, one for each char. */
    static String string(CharSequence bytes) {
        StringBuilder text = new StringBuilder("\"");
        bytes.chars().forEach(c -> {
            if (c >= ' ' && c <= '~' && "\"\\?".indexOf(c) < 0) {
                text.append((char) c);
            } else {
                text.append('\\').append(c >> 6).append((c >> 3) & 7).append(c & 7);
            }
        });
        return text.append('"').toString();
    }

    /** A literal of any text, such as a file's name. */
    static String utf8(String text) {
        return string(new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1));
    }
}
