package dev.heterodyne.hsail.real;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * The operations, on one format and in one direction. Each is computed to the nearest double, and a second computation
 * finds which way that is off. Operands are bits.
 */
public record Exact(Binary format, Rounding rounding) {
    /** Above this, the error of a product or quotient is itself a double. */
    private static final double MODERATE = 0x1p-900;

    /** Null unless an operand is a NaN, in which case the result is the first such, quieted. */
    public @Nullable Outcome nanAmong(long... operands) {
        Outcome result = null;
        for (long operand : operands) {
            if (format.isNan(operand)) {
                int raised = format.isSignalling(operand) ? Outcome.INVALID : 0;
                result = result == null
                        ? new Outcome(operand | format.quietBit, raised)
                        : new Outcome(result.bits(), result.exceptions() | raised);
            }
        }
        return result;
    }

    public Outcome add(double a, double b) {
        double sum = a + b;
        if (!Double.isFinite(a) || !Double.isFinite(b)) {
            return special(sum);
        }
        double lack = Double.isInfinite(sum) ? -sum : Math.abs(a) >= Math.abs(b) ? b - (sum - a) : a - (sum - b);
        return rounded(sum == 0 && rounding == Rounding.DOWN ? -(-a - b) : sum, lack);
    }

    public Outcome multiply(double a, double b) {
        double product = a * b;
        if (!Double.isFinite(a) || !Double.isFinite(b) || a == 0 || b == 0) {
            return special(product);
        }
        return rounded(
                product,
                Math.abs(product) > MODERATE
                        ? Double.isInfinite(product) ? -product : Math.fma(a, b, -product)
                        : excess(a, b, 0, product));
    }

    public Outcome divide(double a, double b) {
        double quotient = a / b;
        if (b == 0 && a != 0 && Double.isFinite(a)) {
            return new Outcome(format.bits(quotient), Outcome.DIVIDE_BY_ZERO);
        } else if (!Double.isFinite(a) || !Double.isFinite(b) || a == 0) {
            return special(quotient);
        } else if (Double.isInfinite(quotient)) {
            return rounded(quotient, -quotient);
        }
        return rounded(
                quotient,
                Math.signum(b) * (Math.abs(a) > MODERATE ? Math.fma(-quotient, b, a) : -excess(quotient, b, 0, a)));
    }

    public Outcome fusedMultiplyAdd(double a, double b, double c) {
        double result = Math.fma(a, b, c);
        if (!Double.isFinite(a) || !Double.isFinite(b) || !Double.isFinite(c)) {
            return special(result);
        } else if (format != Binary.DOUBLE) {
            return add(a * b, c);
        }
        double lack = Double.isInfinite(result) ? -result : excess(a, b, c, result);
        return rounded(result == 0 && lack == 0 && rounding == Rounding.DOWN ? -Math.fma(-a, b, -c) : result, lack);
    }

    public Outcome squareRoot(double a) {
        double root = Math.sqrt(a);
        return !Double.isFinite(root)
                ? special(root)
                : rounded(root, a > MODERATE ? Math.fma(-root, root, a) : -excess(root, root, 0, a));
    }

    /** Never 1, however near to it. */
    public Outcome fraction(double a) {
        if (a == 0 || Double.isInfinite(a)) {
            return special(Math.copySign(0, a));
        }
        Outcome difference = a == Math.floor(a) ? special(0) : add(a, -Math.floor(a));
        return new Outcome(Math.min(difference.bits(), format.one - 1), difference.exceptions());
    }

    public Outcome toWhole(double a) {
        return special(rounding.toWhole(a));
    }

    /** A quiet NaN gives way to a number, and negative zero is the lesser zero. */
    public Outcome extreme(long a, long b, boolean least) {
        Outcome nan = nanAmong(a, b);
        if (nan != null) {
            return nan.exceptions() != 0 || (format.isNan(a) && format.isNan(b))
                    ? nan
                    : new Outcome(format.isNan(a) ? b : a, 0);
        }
        return special(least ? Math.min(format.value(a), format.value(b)) : Math.max(format.value(a), format.value(b)));
    }

    /** From another format. */
    public Outcome convert(Binary from, long bits) {
        double value = from.value(bits);
        return from.isNan(bits)
                ? new Outcome(format.bits(value) | format.quietBit, from.isSignalling(bits) ? Outcome.INVALID : 0)
                : Double.isInfinite(value) ? special(value) : rounded(value, 0);
    }

    public Outcome fromInteger(long value, boolean signed) {
        // Each half is exact as a double.
        double high = 0x1p32 * (double) (signed ? value >> Integer.SIZE : value >>> Integer.SIZE);
        return value == 0 ? special(0) : add(high, (double) (value & 0xffff_ffffL));
    }

    /** The exceptions of converting a float to an integer of some width. */
    public int exceptionsToInteger(long bits, int width, boolean signed, boolean saturates, boolean signalsInexact) {
        double value = format.value(bits);
        double whole = rounding.toWhole(value);
        double limit = Math.scalb(1.0, signed ? width - 1 : width);
        boolean fits = whole < limit && whole >= (signed ? -limit : 0);
        if (!fits && (!saturates || format.isSignalling(bits))) {
            return Outcome.INVALID;
        }
        return signalsInexact && !format.isNan(bits) && (whole != value || !fits) ? Outcome.INEXACT : 0;
    }

    /** A result that needs no rounding. A NaN has come from an invalid operation. */
    private Outcome special(double value) {
        return Double.isNaN(value)
                ? new Outcome(format.infinity | format.quietBit, Outcome.INVALID)
                : new Outcome(format.bits(value), 0);
    }

    private Outcome rounded(double nearest, double lack) {
        return format.round(nearest, (int) Math.signum(lack), rounding);
    }

    /** The sign of {@code a * b + c - d}. */
    private static double excess(double a, double b, double c, double d) {
        return new BigDecimal(a)
                .multiply(new BigDecimal(b))
                .add(new BigDecimal(c))
                .compareTo(new BigDecimal(d));
    }
}
