package dev.heterodyne.x86.fp;

import static dev.heterodyne.x86.fp.Extended.BIAS;
import static dev.heterodyne.x86.fp.Extended.ONE;
import static dev.heterodyne.x86.fp.Extended.SIGN;

/** IEEE 754's operations, with the x87's rules for NaNs. No operand may be the {@link #result}. */
final class SoftFloat extends Rounder {
    void compute(Operation operation, Extended a, Extended b) {
        if (operation == Operation.SQUARE_ROOT) {
            squareRoot(b);
        } else if (a.isNormal() && b.isNormal()) {
            onFinite(operation, a.sign(), a.exponent(), a.significand, b.sign(), b.exponent(), b.significand);
        } else {
            onUnusual(operation, a, b);
        }
    }

    private void onFinite(Operation operation, int aSign, int aExponent, long a, int bSign, int bExponent, long b) {
        if (operation == Operation.MULTIPLY) {
            multiply(aSign ^ bSign, aExponent + bExponent - BIAS, a, b);
        } else if (operation == Operation.DIVIDE) {
            divide(aSign ^ bSign, aExponent - bExponent + BIAS, a, b);
        } else {
            int addendSign = operation == Operation.ADD ? bSign : bSign ^ SIGN;
            // With both top bits set, the signed order is the unsigned one.
            boolean swaps = aExponent < bExponent || (aExponent == bExponent && a < b);
            add(
                    swaps ? addendSign : aSign,
                    Math.max(aExponent, bExponent),
                    swaps ? b : a,
                    swaps ? a : b,
                    Math.abs(aExponent - bExponent),
                    aSign != addendSign);
        }
    }

    private void add(int sign, int exponent, long larger, long smaller, int distance, boolean subtracts) {
        long high = wholePart(smaller, distance);
        long low = fractionPart(smaller, distance);
        if (!subtracts) {
            long sum = larger + high;
            int carry = (int) (((larger & high) | ~sum) >>> 63);
            round(sign, exponent + carry, sum >>> carry | ONE, low >>> carry | (low & 1) | (sum & carry) << 63);
        } else if (larger == high) {
            cancel();
        } else {
            normaliseAndRound(sign, exponent, larger - high - ((low | -low) >>> 63), -low);
        }
    }

    private void cancel() {
        result.setZero(direction == DOWN ? SIGN : 0);
    }

    private void multiply(int sign, int exponent, long a, long b) {
        long high = Math.unsignedMultiplyHigh(a, b);
        long low = a * b;
        int shift = (int) (~high >>> 63);
        round(sign, exponent + 1 - shift, high << shift | (low >>> 63 & shift), low << shift);
    }

    private void divide(int sign, int exponent, long a, long b) {
        int shift = a >= b ? 1 : 0;
        long low = (a & shift) << 63;
        long quotient = Significands.quotient(a >>> shift, low, b);
        long remainder = low - quotient * b;
        round(
                sign,
                exponent - 1 + shift,
                quotient,
                inexactFraction(remainder != 0, Long.compareUnsigned(remainder, b - remainder) > 0));
    }

    /** No quotient or root lies exactly halfway between two significands of 64 bits. */
    private static long inexactFraction(boolean exists, boolean exceedsHalf) {
        return (exists ? 1 : 0) | (exceedsHalf ? ONE : 0);
    }

    private void onUnusual(Operation operation, Extended a, Extended b) {
        if (propagatesNan(a, b)) {
            return;
        }
        if (!a.isZero() && !a.isInfinite() && !b.isZero() && !b.isInfinite()) {
            onFinite(
                    operation,
                    a.sign(),
                    a.normalExponent(),
                    a.normalSignificand(),
                    b.sign(),
                    b.normalExponent(),
                    b.normalSignificand());
        } else if (operation == Operation.MULTIPLY) {
            extreme(a.sign() ^ b.sign(), a.isZero() || b.isZero(), a.isInfinite() || b.isInfinite());
        } else if (operation == Operation.DIVIDE) {
            flags |= b.isZero() && !a.isZero() && !a.isInfinite() ? Exceptions.ZERO_DIVIDE : 0;
            extreme(a.sign() ^ b.sign(), a.isZero() || b.isInfinite(), a.isInfinite() || b.isZero());
        } else {
            addExtremes(a, b, operation == Operation.ADD ? b.sign() : b.sign() ^ SIGN);
        }
    }

    /** A product of which a factor is zero, or one is infinite, or both. */
    void extreme(int sign, boolean zero, boolean infinite) {
        if (zero && infinite) {
            invalid();
        } else if (zero) {
            result.setZero(sign);
        } else {
            result.setInfinite(sign);
        }
    }

    private void addExtremes(Extended a, Extended b, int bSign) {
        if (a.sign() != bSign && a.isInfinite() && b.isInfinite()) {
            invalid();
        } else if (a.sign() != bSign && a.isZero() && b.isZero()) {
            cancel();
        } else if (a.isInfinite() || b.isZero()) {
            scale(a.sign(), a, 0);
        } else {
            scale(bSign, b, 0);
        }
    }

    /** Rounds a number times a power of two, with a sign in place of its own. */
    void scale(int sign, Extended a, int power) {
        if (a.isZero() || a.isInfinite()) {
            result.set(sign | a.exponent(), a.significand);
        } else {
            round(sign, a.normalExponent() + power, a.normalSignificand(), 0);
        }
    }

    private void squareRoot(Extended a) {
        if (propagatesNan(a, a)) {
            return;
        }
        if (a.sign() != 0 && !a.isZero()) {
            invalid();
        } else if (a.isZero() || a.isInfinite()) {
            result.set(a);
        } else {
            int power = a.normalExponent() - BIAS;
            int shift = ~power & 1;
            long high = a.normalSignificand() >>> shift;
            long low = (a.normalSignificand() & shift) << 63;
            long root = Significands.root(high, low);
            long remainder = low - root * root;
            boolean exceedsHalf =
                    Significands.remainderHigh(high, low, root, root) != 0 || Long.compareUnsigned(remainder, root) > 0;
            round(0, BIAS + (power >> 1), root, inexactFraction(exceedsHalf || remainder != 0, exceedsHalf));
        }
    }

    void convert(Extended a) {
        if (a.isNormal() || !propagatesNan(a, a)) {
            scale(a.sign(), a, 0);
        }
    }

    /** Gives the most negative integer of the width if the value has no place among them. */
    long toInteger(Extended a, int bits) {
        long least = -1L << (bits - 1);
        if (!a.isUnsupported() && a.exponent() < BIAS + Long.SIZE) {
            long magnitude = wholeMagnitude(a);
            if (Long.compareUnsigned(magnitude, a.sign() == 0 ? ~least : -least) <= 0) {
                return a.sign() == 0 ? magnitude : -magnitude;
            }
        }
        flags = Exceptions.INVALID;
        return least;
    }

    void roundToIntegral(Extended a) {
        if (propagatesNan(a, a)) {
            return;
        }
        if (a.exponent() >= BIAS + 63) {
            result.set(a);
        } else {
            result.setMagnitude(a.sign(), wholeMagnitude(a));
        }
    }

    private long wholeMagnitude(Extended a) {
        int shift = BIAS + 63 - a.exponent();
        return roundWhole(a.sign(), wholePart(a.significand, shift), fractionPart(a.significand, shift));
    }

    /** A quiet comparison does not mind a quiet NaN. */
    Relation compare(Extended a, Extended b, boolean quiet) {
        if (!a.isNumber() || !b.isNumber()) {
            boolean minded = !quiet || a.isSignalling() || b.isSignalling() || a.isUnsupported() || b.isUnsupported();
            flags |= minded ? Exceptions.INVALID : 0;
            return Relation.UNORDERED;
        }
        int exponents = Math.max(a.exponent(), 1) - Math.max(b.exponent(), 1);
        int magnitudes = exponents != 0 ? exponents : Long.compareUnsigned(a.significand, b.significand);
        if (magnitudes == 0 && (a.sign() == b.sign() || a.isZero())) {
            return Relation.EQUAL;
        }
        return (a.sign() != b.sign() || magnitudes > 0) == (a.sign() == 0) ? Relation.GREATER : Relation.LESS;
    }

    /** Gives the result if either operand is no number. Of two NaNs, it is the one with the larger significand. */
    boolean propagatesNan(Extended a, Extended b) {
        if (a.isNumber() && b.isNumber()) {
            return false;
        }
        if (a.isUnsupported() || b.isUnsupported()) {
            invalid();
            return true;
        }
        flags |= a.isSignalling() || b.isSignalling() ? Exceptions.INVALID : 0;
        boolean prefersFirst = a.significand == b.significand ? a.sign() == 0 : a.significand > b.significand;
        Extended nan = !b.isNan() || (a.isNan() && prefersFirst) ? a : b;
        result.set(nan.head, nan.significand | Extended.QUIET);
        return true;
    }

    void invalid() {
        flags |= Exceptions.INVALID;
        result.setIndefinite();
    }

    /** Tells, after the operation, that an operand was denormal. A NaN or a division by zero takes precedence. */
    void noteDenormal() {
        if ((flags & Exceptions.ZERO_DIVIDE) == 0 && !result.isNan()) {
            flags |= Exceptions.DENORMAL;
        }
    }
}
