package dev.heterodyne.x86.fp;

/** Rounds exact values, and keeps the outcome of one operation: its result and its exceptions. */
class Rounder {
    /** The directions, as both control registers encode them. */
    static final int NEAREST = 0;

    static final int DOWN = 1;
    static final int UP = 2;
    static final int TOWARD_ZERO = 3;

    /** Among the flags if the magnitude has been rounded up. */
    static final int ROUNDED_UP = X87.C1;

    /** What brings the exponent back into range when the x87 delivers an unmasked overflow or underflow. */
    private static final int WRAP = 0x6000;

    /** A subnormal of a narrower format has an exponent of zero here too, so it is good only for encoding. */
    final Extended result = new Extended();

    int flags;
    int direction;
    boolean flushesToZero;

    private Format format = Format.EXTENDED;
    private int masks;

    /** Starts an operation. */
    final void begin(Format target, int rounding, int maskedExceptions) {
        if (format != target) { // Spares the collector's barrier.
            format = target;
        }
        direction = rounding;
        masks = maskedExceptions;
        flags = 0;
    }

    /** Rounds a significand of 128 bits whose top one is set. Its last is set if anything has been lost below it. */
    final void round(int sign, int exponent, long high, long low) {
        if (exponent < format.leastExponent || exponent >= format.greatestExponent) {
            roundAtEdge(sign, exponent, high, low);
            return;
        }
        long rounded = shorten(sign, high, low);
        result.set(sign | (rounded == 0 ? exponent + 1 : exponent), rounded | Extended.ONE);
    }

    /** The same for a significand that is not zero, but may have leading zeros. */
    final void normaliseAndRound(int sign, int exponent, long high, long low) {
        if (high == 0) {
            int shift = Long.numberOfLeadingZeros(low);
            round(sign, exponent - Long.SIZE - shift, low << shift, 0);
        } else {
            int shift = Long.numberOfLeadingZeros(high);
            round(sign, exponent - shift, high << shift | low >>> 1 >>> ~shift, low << shift);
        }
    }

    /** Zero if rounding carries out of the top. */
    private long shorten(int sign, long high, long low) {
        int spare = format.spare;
        long rest = spare == 0 ? low : high << -spare | (low | -low) >>> 63;
        return roundWhole(sign, high >>> spare, rest) << spare;
    }

    /** Rounds a magnitude with a fraction of 64 bits. */
    final long roundWhole(int sign, long whole, long fraction) {
        if (fraction == 0) {
            return whole;
        }
        // No branch on the fraction, which could not be predicted.
        long beyondTie = fraction << 1 | (whole & 1);
        int up = direction == NEAREST
                ? (int) ((fraction & (beyondTie | -beyondTie)) >>> 63)
                : isAwayFromZero(sign) ? 1 : 0;
        flags |= Exceptions.INEXACT | up * ROUNDED_UP;
        return whole + up;
    }

    private boolean isAwayFromZero(int sign) {
        return direction == (sign == 0 ? UP : DOWN);
    }

    /** An x86 judges both overflow and tininess after rounding as if the range had no end. */
    private void roundAtEdge(int sign, int exponent, long high, long low) {
        int earlier = flags;
        long rounded = shorten(sign, high, low);
        int reached = rounded == 0 ? exponent + 1 : exponent;
        int exception = reached > format.greatestExponent
                ? Exceptions.OVERFLOW
                : reached < format.leastExponent ? Exceptions.UNDERFLOW : 0;
        if (exception == 0) {
            result.set(sign | reached, rounded | Extended.ONE);
        } else if ((masks & exception) == 0) {
            flags |= exception;
            wrap(sign, reached, rounded | Extended.ONE);
        } else if (exception == Exceptions.OVERFLOW) {
            flags = earlier | Exceptions.OVERFLOW | Exceptions.INEXACT;
            if (direction == NEAREST || isAwayFromZero(sign)) {
                flags |= ROUNDED_UP;
                result.setInfinite(sign);
            } else {
                result.set(sign | format.greatestExponent, -1L << format.spare);
            }
        } else if (flushesToZero) {
            flags = earlier | Exceptions.UNDERFLOW | Exceptions.INEXACT;
            result.setZero(sign);
        } else {
            flags = 0;
            int shift = format.leastExponent - exponent;
            long subnormal = shorten(sign, wholePart(high, shift), fractionPart(high, shift) | (low == 0 ? 0 : 1));
            flags |= earlier | (flags == 0 ? 0 : Exceptions.UNDERFLOW);
            result.set(subnormal < 0 ? sign | format.leastExponent : sign, subnormal);
        }
    }

    /** Only an x87 register receives such a result. Only {@code fscale} can be too far out even for this. */
    private void wrap(int sign, int exponent, long significand) {
        int wrapped = exponent > Extended.BIAS ? exponent - WRAP : exponent + WRAP;
        if (format.leastExponent > 1 || (wrapped > 0 && wrapped < Extended.SPECIAL)) {
            result.set(sign | (wrapped & Extended.SPECIAL), significand);
        } else if (wrapped > 0) {
            flags |= Exceptions.INEXACT | ROUNDED_UP;
            result.setInfinite(sign);
        } else {
            flags |= Exceptions.INEXACT;
            result.setZero(sign);
        }
    }

    /** What stays of some bits after a shift to the right by any count. */
    static long wholePart(long bits, int shift) {
        return shift < Long.SIZE ? bits >>> shift : 0;
    }

    /** The 64 bits that leave in that shift. The last is also set if any beyond them were. */
    static long fractionPart(long bits, int shift) {
        if (shift < Long.SIZE) {
            return bits << 1 << ~shift;
        }
        int further = Math.min(shift - Long.SIZE, Long.SIZE - 1);
        return bits >>> further | (bits << 1 << ~further == 0 ? 0 : 1);
    }
}
