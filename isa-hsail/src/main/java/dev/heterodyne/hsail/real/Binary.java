package dev.heterodyne.hsail.real;

/** A binary floating-point format. Its values are the low bits of a long. */
public enum Binary {
    HALF(16, 10),
    SINGLE(32, 23),
    DOUBLE(64, 52);

    public final long sign;
    public final long infinity;
    public final long leastNormal;
    public final long quietBit;
    public final long one;

    private final int fractionBits;
    private final int leastExponent;

    Binary(int bits, int fractionBits) {
        this.fractionBits = fractionBits;
        sign = 1L << (bits - 1);
        leastNormal = 1L << fractionBits;
        quietBit = leastNormal >> 1;
        infinity = sign - leastNormal;
        one = (sign >>> 1) - leastNormal;
        leastExponent = 1 - (int) (one >> fractionBits);
    }

    public static Binary ofBytes(int bytes) {
        return bytes == Short.BYTES ? HALF : bytes == Integer.BYTES ? SINGLE : DOUBLE;
    }

    /** Exact. */
    public double value(long bits) {
        return switch (this) {
            case HALF -> Float.float16ToFloat((short) bits);
            case SINGLE -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
        };
    }

    /** Of a value that the format has. */
    long bits(double value) {
        return switch (this) {
            case HALF -> Float.floatToFloat16((float) value) & 0xffff;
            case SINGLE -> Float.floatToRawIntBits((float) value);
            case DOUBLE -> Double.doubleToRawLongBits(value);
        };
    }

    private long magnitude(long bits) {
        return bits & (sign - 1);
    }

    boolean isNan(long bits) {
        return magnitude(bits) > infinity;
    }

    boolean isSignalling(long bits) {
        return isNan(bits) && (bits & quietBit) == 0;
    }

    /** A subnormal becomes the zero of its sign. */
    public long flushed(long bits) {
        return magnitude(bits) < leastNormal ? bits & sign : bits;
    }

    /** The same for a result. */
    public Outcome flushed(Outcome result) {
        boolean subnormal = magnitude(result.bits()) != 0 && magnitude(result.bits()) < leastNormal;
        return subnormal
                ? new Outcome(flushed(result.bits()), result.exceptions() | Outcome.UNDERFLOW | Outcome.INEXACT)
                : result;
    }

    /**
     * Rounds a finite number, given the double that is nearest to it and the sign of what that lacks. Tininess is judged
     * after rounding.
     */
    public Outcome round(double nearest, int lack, Rounding rounding) {
        double rounded;
        boolean overflows = Double.isInfinite(nearest);
        if (this == DOUBLE) {
            rounded = lack != 0 && rounding.pull(nearest) == lack ? step(nearest, lack) : nearest;
        } else {
            // An odd last bit stands for all that was lost, so that rounding twice does no harm.
            double odd = lack != 0 && (Double.doubleToRawLongBits(nearest) & 1) == 0 ? step(nearest, lack) : nearest;
            int quantum = Math.max(Math.getExponent(odd), leastExponent) - fractionBits;
            rounded = Math.scalb(rounding.toWhole(Math.scalb(odd, -quantum)), quantum);
            double greatest = value(infinity - 1);
            overflows = Math.abs(rounded) > greatest;
            rounded = overflows
                    ? Math.copySign(rounding.pull(odd) * odd < 0 ? greatest : Double.POSITIVE_INFINITY, odd)
                    : rounded;
        }
        long bits = bits(rounded);
        boolean inexact = lack != 0 || rounded != nearest;
        return new Outcome(
                bits,
                !inexact
                        ? 0
                        : Outcome.INEXACT
                                | (overflows || Double.isInfinite(rounded)
                                        ? Outcome.OVERFLOW
                                        : magnitude(bits) < leastNormal ? Outcome.UNDERFLOW : 0));
    }

    private static double step(double value, int direction) {
        return direction > 0 ? Math.nextUp(value) : Math.nextDown(value);
    }
}
