package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads unsigned constants. */
final class Literals {
    /** The point in {@code 1.EQ.2} is the operator's. */
    private static final Pattern NUMBER =
            Pattern.compile("(?:\\d++(\\.(?![A-Z]+\\.)\\d*)?|(\\.\\d+))(?:([ED])[+-]?\\d+)?");

    static final Pattern BASED = Pattern.compile("([BOZX])'([0-9A-Fa-f]{1,64})'");

    private Literals() {}

    /** The constant at the cursor, or null if none starts there. */
    static @Nullable Expr read(Cursor in, Scope scope) {
        if (in.accept(".TRUE.")) {
            return new Expr.LogicalLiteral(true);
        }
        if (in.accept(".FALSE.")) {
            return new Expr.LogicalLiteral(false);
        }
        boolean hollerith = in.accept(String.valueOf(Squeezer.HOLLERITH));
        if (in.at("'")) {
            return new Expr.StringLiteral(in.string(), hollerith);
        }
        if (in.atName()) {
            Matcher based = "BOZX".indexOf(in.peek()) < 0 ? null : in.accept(BASED);
            return based == null ? null : based(in, based);
        }
        int start = in.position;
        Matcher number = in.accept(NUMBER);
        if (number == null) {
            return null;
        }
        if (number.group(1) == null && number.group(2) == null && number.group(3) == null) {
            in.position = start;
            long value = in.digits();
            return in.accept("_")
                    ? new Expr.IntegerLiteral(value, sized(in, Type.Base.INTEGER, kind(in, scope)))
                    : Expr.of(value);
        }
        String text = number.group();
        Type type = "D".equals(number.group(3)) ? Type.DOUBLE : Type.REAL;
        if (in.accept("_") && sized(in, Type.Base.REAL, kind(in, scope)).equals(Type.DOUBLE)) {
            type = Type.DOUBLE;
            text = number.group(3) == null ? text + "D0" : text.replace('E', 'D');
        }
        double value = type.equals(Type.REAL) ? Float.parseFloat(text) : Double.parseDouble(text.replace('D', 'E'));
        if (Double.isInfinite(value)) {
            throw in.error(text + " is too large for " + type);
        }
        return new Expr.RealLiteral(value, text, type);
    }

    private static Expr based(Cursor in, Matcher based) {
        int radix = based.group(1).equals("B") ? 2 : based.group(1).equals("O") ? 8 : 16;
        try {
            long bits = Long.parseUnsignedLong(based.group(2), radix);
            return Expr.of(bits >>> Integer.SIZE == 0 ? (int) bits : bits);
        } catch (NumberFormatException e) {
            throw in.error(based.group() + " is not a valid constant");
        }
    }

    private static long kind(Cursor in, Scope scope) {
        return in.atDigit()
                ? in.digits()
                : Constants.integer(new Expr.Name(scope.get(in.name(), in.place())))
                        .orElse(0);
    }

    /** The type of that size, if there is one. */
    static Type sized(Cursor in, Type.Base base, long bytes) {
        boolean exists = switch (base) {
            case REAL -> bytes == 4 || bytes == 8;
            case COMPLEX -> bytes == 8 || bytes == 16;
            default -> bytes == 1 || bytes == 2 || bytes == 4 || bytes == 8;
        };
        if (!exists) {
            throw in.error(base + "*" + bytes + " is not supported");
        }
        return new Type(base, (int) bytes);
    }
}
