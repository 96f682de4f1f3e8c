package dev.heterodyne.x86.fp;

import static dev.heterodyne.x86.fp.X87Logarithms.approximate;
import static dev.heterodyne.x86.fp.X87Logarithms.powerOf;

import java.math.BigInteger;

/** The x87's circular functions, computed as {@link X87Logarithms} are. */
public final class X87Trigonometry {
    /** Each is named for what replaces the top of the stack, and for anything that is then pushed. */
    public enum Circular {
        SINE,
        COSINE,
        SINE_THEN_COSINE,
        TANGENT_THEN_ONE
    }

    /** An angle as some quarter turns, and a rest that is to be multiplied by a power of two. */
    private record Angle(int quarters, Wide rest, int power) {
        Wide minusSquare() {
            return rest.times(rest).scaled(2 * power).negated();
        }

        /** The sine of the rest, less the power of two. */
        Wide sine() {
            return Series.SINE.at(minusSquare()).times(rest);
        }

        Wide cosine() {
            return Series.COSINE.at(minusSquare());
        }
    }

    private static final Wide PI = Wide.of(X87Constant.PI);

    /** Processors reduce angles by a pi of 66 bits, and so does this. A quarter turn has this many after the point. */
    private static final int TURN_BITS = 65;

    private static final BigInteger QUARTER_TURN = new BigInteger("3243f6a8885a308d3", 16);

    /** An angle of this power of two or more is left as it is. */
    private static final int TOO_LARGE = 63;

    /** Below this power of two, a ratio is its own arctangent. */
    private static final int TINY = -50;

    private X87Trigonometry() {}

    public static void circular(X87 x87, Circular function) {
        SoftFloat math = x87.math;
        Extended x = x87.at(0);
        Extended pushed = x87.operand;
        boolean pushes = function == Circular.SINE_THEN_COSINE || function == Circular.TANGENT_THEN_ONE;
        x87.setConditions(X87.C2, 0);
        if (!(pushes ? X87Arithmetic.beginSplit(x87) : X87Arithmetic.begin(x87, Format.EXTENDED, 0, 0))
                || math.propagatesNan(x, x)) {
            pushed.set(math.result);
        } else if (x.isInfinite()) {
            math.invalid();
            pushed.set(math.result);
        } else if (x.isZero()) {
            pushed.setInteger(1);
            math.result.set(function == Circular.COSINE ? pushed : x);
        } else if (powerOf(x) >= TOO_LARGE) {
            x87.setConditions(X87.C1 | X87.C2, X87.C2);
            return;
        } else {
            evaluate(math, function, reduce(x), x.sign(), pushed);
            X87Arithmetic.noteDenormals(x87, 0, 0);
        }
        if (pushes) {
            X87Arithmetic.deliverSplit(x87, pushed);
        } else {
            x87.deliver(0, 0);
        }
    }

    private static void evaluate(SoftFloat math, Circular function, Angle angle, int sign, Extended pushed) {
        switch (function) {
            case SINE -> sine(math, angle, 0, sign);
            case COSINE -> sine(math, angle, 1, 0);
            case SINE_THEN_COSINE -> {
                sine(math, angle, 1, 0);
                pushed.set(math.result);
                math.flags = 0;
                sine(math, angle, 0, sign);
            }
            case TANGENT_THEN_ONE -> {
                pushed.setInteger(1);
                if (angle.quarters % 2 == 0) {
                    approximate(math, angle.sine().over(angle.cosine()), sign, angle.power);
                } else {
                    approximate(math, angle.cosine().over(angle.sine()).negated(), sign, -angle.power);
                }
            }
        }
    }

    /** Of an angle and some more quarter turns. */
    private static void sine(SoftFloat math, Angle angle, int more, int sign) {
        int quarters = angle.quarters + more;
        int signed = (quarters & 2) == 0 ? sign : sign ^ Extended.SIGN;
        if (quarters % 2 == 0) {
            approximate(math, angle.sine(), signed, angle.power);
        } else {
            approximate(math, angle.cosine(), signed, 0);
        }
    }

    /** Takes the magnitude. The quarter turn is odd and has 66 bits, so the rest is never zero. */
    private static Angle reduce(Extended x) {
        if (powerOf(x) < -1) {
            return new Angle(0, Wide.significandOf(x), powerOf(x));
        }
        BigInteger units = BigInteger.valueOf(x.significand & Long.MAX_VALUE)
                .setBit(Long.SIZE - 1)
                .shiftLeft(powerOf(x) + TURN_BITS - 63);
        BigInteger quarters = units.add(QUARTER_TURN.shiftRight(1)).divide(QUARTER_TURN);
        BigInteger rest = units.subtract(quarters.multiply(QUARTER_TURN));
        // Each part fits a double.
        Wide sum = Wide.of(0x1p32 * (double) rest.shiftRight(32).longValue())
                .plus(Wide.of((double) (rest.longValue() & 0xffff_ffffL)));
        return new Angle(quarters.intValue() & 3, sum, -TURN_BITS);
    }

    /** This is {@code fpatan}. */
    public static void arctangent(X87 x87) {
        SoftFloat math = x87.math;
        Extended x = x87.at(0);
        Extended y = x87.at(1);
        if (X87Arithmetic.begin(x87, Format.EXTENDED, 0, 1) && !math.propagatesNan(x, y)) {
            boolean level = y.isZero() || (x.isInfinite() && !y.isInfinite());
            if (level && x.sign() == 0) {
                math.result.setZero(y.sign());
            } else if (level || x.isZero() || y.isInfinite()) {
                double halfTurns = level ? 1 : !x.isInfinite() ? 0.5 : x.sign() == 0 ? 0.25 : 0.75;
                approximate(math, PI.times(Wide.of(halfTurns)), y.sign(), 0);
            } else {
                arctangent(math, x, y);
            }
            X87Arithmetic.noteDenormals(x87, 0, 1);
        }
        x87.deliver(1, 1);
    }

    private static void arctangent(SoftFloat math, Extended x, Extended y) {
        boolean steep =
                powerOf(y) > powerOf(x) || (powerOf(y) == powerOf(x) && y.normalSignificand() > x.normalSignificand());
        Wide ratio = Wide.significandOf(steep ? x : y).over(Wide.significandOf(steep ? y : x));
        int power = -Math.abs(powerOf(y) - powerOf(x));
        if (power < TINY && !steep && x.sign() == 0) {
            approximate(math, ratio, y.sign(), power);
            return;
        }
        Wide angle = arctangent(ratio.scaled(power));
        angle = steep ? PI.scaled(-1).minus(angle) : angle;
        approximate(math, x.sign() == 0 ? angle : PI.minus(angle), y.sign(), 0);
    }

    /** Of a ratio up to 1. What the host's estimate lacks is so small an angle that it equals its tangent. */
    private static Wide arctangent(Wide ratio) {
        Angle estimate = new Angle(0, Wide.of(Math.atan(ratio.high())), 0);
        Wide sine = estimate.sine();
        Wide cosine = estimate.cosine();
        return estimate.rest.plus(
                Wide.of(ratio.times(cosine).minus(sine).high() / (cosine.high() + ratio.high() * sine.high())));
    }
}
