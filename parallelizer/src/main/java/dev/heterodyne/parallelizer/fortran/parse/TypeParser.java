package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads types, lengths and array bounds. */
final class TypeParser {
    private static final Pattern DEFERRED = Pattern.compile("\\(:(,:){0,6}\\)");
    private static final int MOST_DIMENSIONS = 7;
    private static final int LONGEST_STRING = 1 << 24;

    private final Cursor in;
    private final ExpressionParser expressions;

    TypeParser(Cursor in, Scope scope) {
        this.in = in;
        this.expressions = new ExpressionParser(in, scope);
    }

    /** The keyword of a type, without any size; null if none is at the cursor. */
    static @Nullable Type keyword(Cursor in) {
        if (in.accept("DOUBLEPRECISION")) {
            return Type.DOUBLE;
        }
        if (in.accept("BYTE")) {
            return new Type(Type.Base.INTEGER, 1);
        }
        if (in.accept("DOUBLECOMPLEX")) {
            return Type.DOUBLE_COMPLEX;
        }
        for (Type type : List.of(Type.INTEGER, Type.REAL, Type.COMPLEX, Type.LOGICAL, Type.character(1))) {
            if (in.accept(type.base().name())) {
                return type;
            }
        }
        return null;
    }

    /** The type with the {@code *8} or {@code (KIND=8)} that may follow it. */
    Type selector(Type type) {
        if (!in.accept("(")) {
            return length(type);
        }
        in.accept(type.isCharacter() ? "LEN=" : "KIND=");
        Type sized = type.isCharacter()
                ? characters()
                : Literals.sized(in, type.base(), expressions.integerConstant("a kind") * (type.isComplex() ? 2 : 1));
        in.expect(")");
        return sized;
    }

    /** The type with the {@code *8} that may follow it, or follow a name. */
    Type length(Type type) {
        if (!in.accept("*")) {
            return type;
        }
        if (!type.isCharacter()) {
            return Literals.sized(in, type.base(), in.digits());
        }
        if (!in.accept("(")) {
            return characters(in.digits());
        }
        Type string = characters();
        in.expect(")");
        return string;
    }

    private Type characters() {
        return in.accept("*")
                ? Type.character(Type.UNKNOWN_LENGTH)
                : characters(expressions.integerConstant("a length"));
    }

    private Type characters(long length) {
        if (length > LONGEST_STRING) {
            throw in.error("a string may have at most " + LONGEST_STRING + " characters");
        }
        return Type.character((int) Math.max(0, length));
    }

    /** The bounds in an array's declaration. Where they are colons, they are whatever ALLOCATE makes them. */
    List<Dimension> dimensions(Symbol array) {
        Matcher colons = in.accept(DEFERRED);
        return colons == null
                ? dimensions()
                : array.deferredDimensions(colons.group().length() / 2);
    }

    List<Dimension> dimensions() {
        List<Dimension> dimensions = in.parenthesized(() -> {
            Expr first = in.accept("*") ? null : expressions.expression();
            return first != null && in.accept(":")
                    ? new Dimension(first, in.accept("*") ? null : expressions.expression())
                    : new Dimension(Expr.of(1), first);
        });
        if (dimensions.isEmpty() || dimensions.size() > MOST_DIMENSIONS) {
            throw in.error("an array must have from 1 to " + MOST_DIMENSIONS + " dimensions");
        }
        if (dimensions.subList(0, dimensions.size() - 1).stream().anyMatch(dimension -> dimension.upper() == null)) {
            throw in.error("only the last bound of an array may be *");
        }
        return dimensions;
    }
}
