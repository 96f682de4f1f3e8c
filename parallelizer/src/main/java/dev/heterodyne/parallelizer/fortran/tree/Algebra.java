package dev.heterodyne.parallelizer.fortran.tree;

/** Builds integer expressions, leaving out what does nothing. Named constants stay names. */
public final class Algebra {
    private Algebra() {}

    public static Expr plus(Expr a, Expr b) {
        if (b instanceof Expr.IntegerLiteral(long y, Type _)) {
            if (a instanceof Expr.IntegerLiteral(long x, Type _)) {
                return Expr.of(x + y);
            }
            return y == 0 ? a : new Expr.Binary(y < 0 ? Operator.MINUS : Operator.PLUS, a, Expr.of(Math.abs(y)));
        }
        return is(a, 0) ? b : new Expr.Binary(Operator.PLUS, a, b);
    }

    public static Expr minus(Expr a, Expr b) {
        if (b instanceof Expr.IntegerLiteral(long y, Type _)) {
            return plus(a, Expr.of(-y));
        }
        if (a.equals(b)) {
            return Expr.of(0);
        }
        return is(a, 0) ? new Expr.Unary(Operator.MINUS, b) : new Expr.Binary(Operator.MINUS, a, b);
    }

    public static Expr times(Expr a, Expr b) {
        if (a instanceof Expr.IntegerLiteral(long x, Type _) && b instanceof Expr.IntegerLiteral(long y, Type _)) {
            return Expr.of(x * y);
        }
        if (is(a, -1)) {
            return new Expr.Unary(Operator.MINUS, b);
        }
        return is(a, 0) || is(b, 1) ? a : is(b, 0) || is(a, 1) ? b : new Expr.Binary(Operator.TIMES, a, b);
    }

    /** How often a DO with these bounds runs, except that the result is negative where it should be zero. */
    public static Expr trips(Expr first, Expr last, Expr step) {
        Expr span = is(first, 1) && is(step, 1) ? last : plus(minus(last, first), step);
        return is(step, 1) ? span : new Expr.Binary(Operator.DIVIDE, span, step);
    }

    public static boolean is(Expr expression, long value) {
        return expression instanceof Expr.IntegerLiteral literal && literal.value() == value;
    }
}
