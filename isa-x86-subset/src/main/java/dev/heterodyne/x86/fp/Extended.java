package dev.heterodyne.x86.fp;

/**
 * A place for a value of the 80-bit format, which also holds every narrower value exactly. It is mutable so that
 * arithmetic allocates nothing.
 */
final class Extended {
    static final int SIGN = 0x8000;
    static final int BIAS = 0x3fff;

    /** The exponent of infinities and NaNs. */
    static final int SPECIAL = 0x7fff;

    /** The significand's integer bit. */
    static final long ONE = Long.MIN_VALUE;

    static final long QUIET = 1L << 62;

    /** The sign and the biased exponent. */
    int head;

    long significand;

    void set(int newHead, long newSignificand) {
        head = newHead;
        significand = newSignificand;
    }

    void set(Extended other) {
        set(other.head, other.significand);
    }

    void setZero(int sign) {
        set(sign, 0);
    }

    void setInfinite(int sign) {
        set(sign | SPECIAL, ONE);
    }

    /** The NaN that an invalid operation gives. */
    void setIndefinite() {
        set(SIGN | SPECIAL, ONE | QUIET);
    }

    void setMagnitude(int sign, long unsigned) {
        int shift = Long.numberOfLeadingZeros(unsigned);
        set(unsigned == 0 ? sign : sign | (BIAS + 63 - shift), unsigned << shift);
    }

    void setInteger(long value) {
        setMagnitude(value < 0 ? SIGN : 0, value < 0 ? -value : value);
    }

    /** Zero or {@link #SIGN}. */
    int sign() {
        return head & SIGN;
    }

    int exponent() {
        return head & SPECIAL;
    }

    /** The biased exponent that goes with {@link #normalSignificand}. The value is finite and not zero. */
    int normalExponent() {
        return Math.max(exponent(), 1) - Long.numberOfLeadingZeros(significand);
    }

    long normalSignificand() {
        return significand << Long.numberOfLeadingZeros(significand);
    }

    boolean isNormal() {
        return significand < 0 && ((head + 1) & SPECIAL) > 1;
    }

    boolean isZero() {
        return significand == 0 && exponent() == 0;
    }

    /** Pseudo-denormals, which have the integer bit, are among them. */
    boolean isDenormal() {
        return exponent() == 0 && significand != 0;
    }

    boolean isInfinite() {
        return exponent() == SPECIAL && significand == ONE;
    }

    boolean isNan() {
        return exponent() == SPECIAL && significand < 0 && significand != ONE;
    }

    boolean isSignalling() {
        return isNan() && (significand & QUIET) == 0;
    }

    /** Unnormals, pseudo-infinities and pseudo-NaNs, which only the 80287 and its elders took as operands. */
    boolean isUnsupported() {
        return significand >= 0 && exponent() != 0;
    }

    boolean isNumber() {
        return !isNan() && !isUnsupported();
    }
}
