package dev.heterodyne.hsa.image;

/** How a component is stored. In a kernel it is 32 bits: a float's, unless the type is an integer. */
enum Channel {
    SNORM_INT8(8),
    SNORM_INT16(16),
    UNORM_INT8(8),
    UNORM_INT16(16),
    UNORM_INT24(24),
    UNORM_SHORT_555(5),
    UNORM_SHORT_565(5),
    UNORM_INT_101010(10),
    SIGNED_INT8(8),
    SIGNED_INT16(16),
    SIGNED_INT32(32),
    UNSIGNED_INT8(8),
    UNSIGNED_INT16(16),
    UNSIGNED_INT32(32),
    HALF_FLOAT(16),
    FLOAT(32);

    final int bits;

    Channel(int bits) {
        this.bits = bits;
    }

    boolean isPacked() {
        return bits % Byte.SIZE != 0;
    }

    boolean isInteger() {
        return compareTo(SIGNED_INT8) >= 0 && compareTo(UNSIGNED_INT32) <= 0;
    }

    private boolean isSigned() {
        return this == SNORM_INT8 || this == SNORM_INT16 || (isInteger() && compareTo(SIGNED_INT32) <= 0);
    }

    private long greatest(int width) {
        return (1L << (isSigned() ? width - 1 : width)) - 1;
    }

    /** From the low bits of a field. */
    int decode(long field, int width) {
        long value = isSigned() ? field << -width >> -width : field << -width >>> -width;
        if (isInteger() || this == FLOAT) {
            return (int) value;
        }
        return Float.floatToRawIntBits(
                this == HALF_FLOAT
                        ? Float.float16ToFloat((short) value)
                        : (float) Math.max(-1, (double) value / (double) greatest(width)));
    }

    /** Values that do not fit saturate. */
    long encode(int component, int width) {
        float real = Float.intBitsToFloat(component);
        long greatest = greatest(width);
        long value = this == FLOAT
                ? component
                : this == HALF_FLOAT
                        ? Float.floatToFloat16(real)
                        : isInteger()
                                ? Math.clamp(
                                        isSigned() ? component : Integer.toUnsignedLong(component),
                                        isSigned() ? ~greatest : 0,
                                        greatest)
                                : (long) Math.rint(Math.clamp(real, isSigned() ? -1 : 0, 1) * (double) greatest);
        return value << -width >>> -width;
    }
}
