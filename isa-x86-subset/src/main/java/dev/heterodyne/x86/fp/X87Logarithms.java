package dev.heterodyne.x86.fp;

import static dev.heterodyne.x86.fp.Extended.BIAS;
import static dev.heterodyne.x86.fp.Extended.SIGN;

/**
 * The x87's powers and logarithms, computed to about 72 bits and then rounded. A {@link Wide} has too small a range, so
 * the power of two of a tiny or huge factor is kept beside it.
 */
public final class X87Logarithms {
    private static final Wide LN_OF_2 = Wide.of(X87Constant.LN_OF_2);
    private static final Wide LOG2_OF_E = Wide.of(X87Constant.LOG2_OF_E);
    private static final Wide TWO = Wide.of(2);

    private X87Logarithms() {}

    static int powerOf(Extended value) {
        return value.normalExponent() - BIAS;
    }

    private static Wide signedSignificandOf(Extended value) {
        return value.sign() == 0
                ? Wide.significandOf(value)
                : Wide.significandOf(value).negated();
    }

    /** A transcendental instruction calls every result inexact that it has had to compute. */
    static void approximate(SoftFloat math, Wide value, int sign, int power) {
        value.round(math, sign, power);
        math.flags |= Exceptions.INEXACT | (math.result.exponent() == 0 ? Exceptions.UNDERFLOW : 0);
    }

    /** Beyond the domain the manuals promise nothing, and processors give the operand back. */
    private static void decline(SoftFloat math, Extended x) {
        math.result.set(x);
        math.flags |= Exceptions.INEXACT;
    }

    /** This is {@code f2xm1}. */
    public static void powerLessOne(X87 x87) {
        SoftFloat math = x87.math;
        Extended x = x87.at(0);
        if (X87Arithmetic.begin(x87, Format.EXTENDED, 0, 0) && !math.propagatesNan(x, x)) {
            if (x.isInfinite() && x.sign() != 0) {
                math.result.setInteger(-1);
            } else if (x.isZero() || x.isInfinite()) {
                math.result.set(x);
            } else if (x.exponent() < BIAS) {
                Wide t = signedSignificandOf(x).times(LN_OF_2);
                approximate(math, t.times(Series.EXPONENTIAL.at(t.scaled(powerOf(x)))), 0, powerOf(x));
            } else if (x.exponent() == BIAS && x.significand == Extended.ONE) {
                approximate(math, Wide.ONE, x.sign(), x.sign() == 0 ? 0 : -1);
            } else {
                decline(math, x);
            }
            X87Arithmetic.noteDenormals(x87, 0, 0);
        }
        x87.deliver(0, 0);
    }

    /** This is {@code fyl2x}, or {@code fyl2xp1}, which adds 1 to its operand. */
    public static void timesLogarithm(X87 x87, boolean addsOne) {
        SoftFloat math = x87.math;
        Extended x = x87.at(0);
        Extended y = x87.at(1);
        if (X87Arithmetic.begin(x87, Format.EXTENDED, 0, 1) && !math.propagatesNan(x, y)) {
            if (addsOne) {
                ofOneMore(math, x, y);
            } else {
                ofItself(math, x, y);
            }
            X87Arithmetic.noteDenormals(x87, 0, 1);
        }
        x87.deliver(1, 1);
    }

    private static void ofItself(SoftFloat math, Extended x, Extended y) {
        boolean isOne = x.head == BIAS && x.significand == Extended.ONE;
        boolean zero = isOne || y.isZero();
        boolean infinite = x.isZero() || x.isInfinite() || y.isInfinite();
        if (x.sign() != 0 && !x.isZero()) {
            math.invalid();
        } else if (zero || infinite) {
            math.flags |= x.isZero() && !y.isZero() && !y.isInfinite() ? Exceptions.ZERO_DIVIDE : 0;
            math.extreme(x.exponent() < BIAS ? y.sign() ^ SIGN : y.sign(), zero, infinite);
        } else {
            multiply(math, y, logarithm(Wide.significandOf(x), powerOf(x)), 0);
        }
    }

    private static void ofOneMore(SoftFloat math, Extended x, Extended y) {
        boolean zero = x.isZero() || y.isZero();
        boolean infinite = x.isInfinite() || y.isInfinite();
        if (x.isInfinite() && x.sign() != 0) {
            math.invalid();
        } else if (zero || infinite) {
            math.extreme(x.sign() ^ y.sign(), zero, infinite);
        } else if (powerOf(x) < -2) {
            Wide ratio =
                    signedSignificandOf(x).over(TWO.plus(signedSignificandOf(x).scaled(powerOf(x))));
            multiply(math, y, logarithmByRatio(ratio, powerOf(x)), powerOf(x));
        } else if (x.sign() != 0 && powerOf(x) >= 0) {
            decline(math, x);
        } else {
            Wide sum = signedSignificandOf(x).plus(Wide.ONE.scaled(-powerOf(x)));
            int power = Math.getExponent(sum.high());
            multiply(math, y, logarithm(sum.scaled(-power), powerOf(x) + power), 0);
        }
    }

    private static void multiply(SoftFloat math, Extended y, Wide factor, int power) {
        approximate(math, factor.times(Wide.significandOf(y)), y.sign(), powerOf(y) + power);
    }

    /** Of a significand times a power of two. */
    private static Wide logarithm(Wide significand, int power) {
        int halvings = significand.high() > Math.sqrt(2) ? 1 : 0;
        Wide nearOne = significand.scaled(-halvings);
        return logarithmByRatio(nearOne.minus(Wide.ONE).over(nearOne.plus(Wide.ONE)), 0)
                .plus(Wide.of(power + halvings));
    }

    /** The logarithm of (1 + r) / (1 - r), where both it and r are to be multiplied by a power of two. */
    private static Wide logarithmByRatio(Wide ratio, int power) {
        return Series.INVERSE_TANH
                .at(ratio.times(ratio).scaled(2 * power))
                .times(ratio)
                .times(LOG2_OF_E)
                .scaled(1);
    }
}
