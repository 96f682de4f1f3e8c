package dev.heterodyne.x86.fp;

import static dev.heterodyne.x86.fp.X87.C0;
import static dev.heterodyne.x86.fp.X87.C1;
import static dev.heterodyne.x86.fp.X87.C2;
import static dev.heterodyne.x86.fp.X87.C3;

/** The x87's exact operations and its comparisons. An operand is a depth in the stack, or {@link X87#FETCHED}. */
public final class X87Arithmetic {
    /** A power of two that takes any number out of the range, even after an unmasked exception has wrapped it. */
    private static final int FAR_POWER_BITS = 17;

    private X87Arithmetic() {}

    private static Extended valueOf(X87 x87, int operand) {
        return operand == X87.FETCHED ? x87.operand : x87.at(operand);
    }

    private static boolean isDenormal(X87 x87, int operand) {
        return operand == X87.FETCHED ? x87.operandWasDenormal : x87.at(operand).isDenormal();
    }

    /** Starts an operation. If a register is empty, that settles its outcome, and this returns false. */
    static boolean begin(X87 x87, Format format, int left, int right) {
        x87.begin(format);
        if ((left == X87.FETCHED || x87.holds(left)) && (right == X87.FETCHED || x87.holds(right))) {
            return true;
        }
        x87.underflow();
        return false;
    }

    static void noteDenormals(X87 x87, int left, int right) {
        if (isDenormal(x87, left) || isDenormal(x87, right)) {
            x87.math.noteDenormal();
        }
    }

    public static void compute(X87 x87, Operation operation, int left, int right, int destination, int pops) {
        Extended a = valueOf(x87, left);
        Extended b = valueOf(x87, right);
        if (begin(x87, x87.precision(), left, right)) {
            x87.math.compute(operation, a, b);
            if (a.exponent() == 0 || b.exponent() == 0 || x87.operandWasDenormal) {
                noteDenormals(x87, left, right);
            }
        }
        x87.deliver(destination, pops);
    }

    public static void roundToIntegral(X87 x87) {
        if (begin(x87, Format.EXTENDED, 0, 0)) {
            x87.math.roundToIntegral(x87.at(0));
            noteDenormals(x87, 0, 0);
        }
        x87.deliver(0, 0);
    }

    public static void scale(X87 x87) {
        SoftFloat math = x87.math;
        Extended value = x87.at(0);
        Extended power = x87.at(1);
        if (begin(x87, Format.EXTENDED, 0, 1) && !math.propagatesNan(value, power)) {
            if (power.isInfinite()) {
                math.extreme(
                        value.sign(), value.isZero() || power.sign() != 0, value.isInfinite() || power.sign() == 0);
            } else if (power.isZero() && value.isDenormal() && value.significand > 0) {
                math.result.set(value);
            } else {
                int shift = Extended.BIAS + 63 - Math.min(power.exponent(), Extended.BIAS + FAR_POWER_BITS);
                int steps = (int) Rounder.wholePart(power.significand, shift);
                math.scale(value.sign(), value, power.sign() == 0 ? steps : -steps);
            }
            noteDenormals(x87, 0, 1);
        }
        x87.deliver(0, 0);
    }

    /** Replaces the top by its exponent, and pushes its significand. */
    public static void extract(X87 x87) {
        SoftFloat math = x87.math;
        Extended value = x87.at(0);
        Extended significand = x87.operand;
        if (!beginSplit(x87) || math.propagatesNan(value, value)) {
            significand.set(math.result);
        } else if (value.isZero() || value.isInfinite()) {
            significand.set(value);
            math.flags = value.isZero() ? Exceptions.ZERO_DIVIDE : 0;
            math.result.setInfinite(value.isZero() ? Extended.SIGN : 0);
        } else {
            significand.set(value.sign() | Extended.BIAS, value.normalSignificand());
            math.result.setInteger((long) value.normalExponent() - Extended.BIAS);
            noteDenormals(x87, 0, 0);
        }
        deliverSplit(x87, significand);
    }

    /** Starts an operation that makes two values of the top one. */
    static boolean beginSplit(X87 x87) {
        if (!begin(x87, Format.EXTENDED, 0, 0)) {
            return false;
        }
        if (x87.isFull()) {
            x87.overflow();
        }
        return !x87.isFull();
    }

    static void deliverSplit(X87 x87, Extended pushed) {
        if (x87.conclude()) {
            x87.fill(0).set(x87.math.result);
            x87.push().set(pushed);
        }
    }

    /** One step of {@code fprem}, or of {@code fprem1}, whose quotient is the nearest. */
    public static void remainder(X87 x87, boolean nearest) {
        SoftFloat math = x87.math;
        Extended a = x87.at(0);
        Extended b = x87.at(1);
        int conditions = 0;
        if (begin(x87, Format.EXTENDED, 0, 1) && !math.propagatesNan(a, b)) {
            if (a.isInfinite() || b.isZero()) {
                math.invalid();
            } else if (a.isZero() || b.isInfinite()) {
                math.result.set(a.significand < 0 ? a.head | (a.isDenormal() ? 1 : 0) : a.head, a.significand);
            } else {
                conditions = reduce(math, a, b, nearest);
            }
            noteDenormals(x87, 0, 1);
        }
        boolean delivers = x87.conclude();
        x87.setConditions(C2, 0);
        if (delivers) {
            x87.fill(0).set(math.result);
            x87.setConditions(math.result.isNan() ? 0 : C0 | C1 | C3, conditions);
        }
    }

    /** Returns the conditions: C2 if more steps are needed, and else the quotient's last three bits. */
    private static int reduce(SoftFloat math, Extended a, Extended b, boolean nearest) {
        long divisor = b.normalSignificand();
        long rest = a.normalSignificand();
        int distance = a.normalExponent() - b.normalExponent();
        boolean partial = distance >= Long.SIZE;
        // The manuals allow a partial step from 32 to 63 bits. Processors leave a multiple of 32.
        int shift = partial ? 32 + distance % 32 : Math.max(distance, 0);
        long quotient = distance < 0 ? 0 : Significands.quotient(rest >>> 1 >>> ~shift, rest << shift, divisor);
        rest = (rest << shift) - quotient * divisor;
        int sign = a.sign();
        if (nearest && !partial && distance >= -1) {
            // One place lower, the divisor's significand stands for half of it.
            int excess = Long.compareUnsigned(rest, distance < 0 ? divisor : divisor - rest);
            if (excess > 0 || (excess == 0 && (quotient & 1) != 0)) {
                rest = (distance < 0 ? 2 * divisor : divisor) - rest;
                sign ^= Extended.SIGN;
                quotient++;
            }
        }
        if (rest == 0) {
            math.result.setZero(sign);
        } else {
            math.normaliseAndRound(sign, a.normalExponent() - shift, rest, 0);
        }
        return partial
                ? C2
                : ((quotient & 4) != 0 ? C0 : 0) | ((quotient & 2) != 0 ? C3 : 0) | ((quotient & 1) != 0 ? C1 : 0);
    }

    /** Compares the top with an operand, and leaves the relation in the condition codes. */
    public static void compare(X87 x87, int operand, boolean quiet, int pops) {
        x87.setConditions(C0 | C1 | C2 | C3, conditionsOf(relate(x87, operand, quiet, pops)));
    }

    /** The same, but returns the relation as ZF, PF and CF, whose places are those of the codes in their byte. */
    public static int compareForFlags(X87 x87, int depth, boolean quiet, int pops) {
        int kept = x87.holds(0) && x87.holds(depth) ? x87.status & C1 : 0;
        Relation relation = relate(x87, depth, quiet, pops);
        x87.status |= kept;
        return conditionsOf(relation) >> Byte.SIZE;
    }

    private static Relation relate(X87 x87, int operand, boolean quiet, int pops) {
        Relation relation = begin(x87, Format.EXTENDED, 0, operand)
                ? x87.math.compare(x87.at(0), valueOf(x87, operand), quiet)
                : Relation.UNORDERED;
        if (relation != Relation.UNORDERED && (isDenormal(x87, 0) || isDenormal(x87, operand))) {
            x87.math.flags |= Exceptions.DENORMAL;
        }
        if (x87.conclude()) {
            x87.pop(pops);
        }
        return relation;
    }

    private static int conditionsOf(Relation relation) {
        return relation == Relation.GREATER
                ? 0
                : relation == Relation.LESS ? C0 : relation == Relation.EQUAL ? C3 : C3 | C2 | C0;
    }

    public static void examine(X87 x87) {
        Extended value = x87.at(0);
        int kind;
        if (!x87.holds(0)) {
            kind = C3 | C0;
        } else if (value.isNormal() || value.isInfinite()) {
            kind = value.isNormal() ? C2 : C2 | C0;
        } else if (value.exponent() == 0) {
            kind = value.isZero() ? C3 : C3 | C2;
        } else {
            kind = value.isNan() ? C0 : 0;
        }
        x87.setConditions(C0 | C1 | C2 | C3, kind | (value.sign() == 0 ? 0 : C1));
    }
}
