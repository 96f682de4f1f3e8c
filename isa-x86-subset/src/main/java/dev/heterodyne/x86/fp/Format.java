package dev.heterodyne.x86.fp;

/** What a result is rounded to. Only the first two have an encoding of their own, which is the low bits of a long. */
public enum Format {
    SINGLE(24, 8),
    DOUBLE(53, 11),
    /** The x87's precision control shortens the significand, and keeps the range. */
    EXTENDED_24(24, 15),
    EXTENDED_53(53, 15),
    EXTENDED(64, 15);

    /** How many low bits of a 64-bit significand are not used. */
    final int spare;

    /** Of normal numbers, with the bias of the 80-bit format. */
    final int leastExponent;

    final int greatestExponent;

    private final int fractionBits;
    private final int specialField;
    private final long signBit;

    Format(int precision, int exponentBits) {
        spare = Long.SIZE - precision;
        fractionBits = precision - 1;
        specialField = (1 << exponentBits) - 1;
        signBit = 1L << (fractionBits + exponentBits);
        greatestExponent = Extended.BIAS + specialField / 2;
        leastExponent = Extended.BIAS + 1 - specialField / 2;
    }

    private int fieldOf(long bits) {
        return (int) (bits >>> fractionBits) & specialField;
    }

    boolean isDenormal(long bits) {
        return fieldOf(bits) == 0 && bits << -fractionBits != 0;
    }

    /** Whether it is zero, or so near to one that no operation on two such numbers comes near the ends of the range. */
    boolean isModerate(long bits) {
        return Math.abs(fieldOf(bits) - specialField / 2) < specialField / 5 || (bits & (signBit - 1)) == 0;
    }

    long zeroLike(long bits) {
        return bits & signBit;
    }

    double toHost(long bits) {
        return this == SINGLE ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    /** Rounds to nearest. */
    long fromHost(double value) {
        return this == SINGLE ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    /** Exact, even for a signalling NaN. */
    void decode(long bits, Extended into) {
        int sign = (bits & signBit) == 0 ? 0 : Extended.SIGN;
        int field = fieldOf(bits);
        long fraction = bits << -fractionBits >>> 1;
        if (field != 0) {
            into.set(
                    sign | (field == specialField ? Extended.SPECIAL : field - 1 + leastExponent),
                    Extended.ONE | fraction);
        } else {
            int shift = Long.numberOfLeadingZeros(fraction);
            into.set(fraction == 0 ? sign : sign | (leastExponent - shift), fraction << shift);
        }
    }

    /** Takes a value as {@link Rounder} leaves it for this format. */
    long encode(Extended value) {
        int exponent = value.exponent();
        long field = exponent == 0 ? 0 : exponent == Extended.SPECIAL ? specialField : exponent + 1 - leastExponent;
        return (value.sign() == 0 ? 0 : signBit) | field << fractionBits | value.significand << 1 >>> -fractionBits;
    }
}
