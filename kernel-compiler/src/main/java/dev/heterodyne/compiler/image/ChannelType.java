package dev.heterodyne.compiler.image;

/** The values of {@code cl_channel_type} in OpenCL 2.0. */
public enum ChannelType {
    SNORM_INT8(0x10D0, 8),
    SNORM_INT16(0x10D1, 16),
    UNORM_INT8(0x10D2, 8),
    UNORM_INT16(0x10D3, 16),
    UNORM_SHORT_565(0x10D4, 5),
    UNORM_SHORT_555(0x10D5, 5),
    UNORM_INT_101010(0x10D6, 10),
    SIGNED_INT8(0x10D7, 8),
    SIGNED_INT16(0x10D8, 16),
    SIGNED_INT32(0x10D9, 32),
    UNSIGNED_INT8(0x10DA, 8),
    UNSIGNED_INT16(0x10DB, 16),
    UNSIGNED_INT32(0x10DC, 32),
    HALF_FLOAT(0x10DD, 16),
    FLOAT(0x10DE, 32);

    private final int code;
    private final int bits;

    ChannelType(int code, int bits) {
        this.code = code;
        this.bits = bits;
    }

    public int code() {
        return code;
    }

    /** The width of a channel, but for the green of 565. */
    int bits() {
        return bits;
    }

    /** Whether the type is that of a whole pixel. */
    boolean isPacked() {
        return bits % Byte.SIZE != 0;
    }

    boolean isSignedInteger() {
        return this == SIGNED_INT8 || this == SIGNED_INT16 || this == SIGNED_INT32;
    }

    boolean isUnsignedInteger() {
        return this == UNSIGNED_INT8 || this == UNSIGNED_INT16 || this == UNSIGNED_INT32;
    }
}
