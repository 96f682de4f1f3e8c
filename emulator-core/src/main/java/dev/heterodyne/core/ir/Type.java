package dev.heterodyne.core.ir;

/**
 * The type of a value. Narrower integers live in an {@code I32}, and vectors are split into their elements.
 *
 * <p>Where a value travels as a {@code long} of bits, an {@code I1} is 0 or 1 and a 32-bit value is sign-extended.
 */
public enum Type {
    VOID(0),
    I1(1),
    I32(32),
    I64(64),
    F32(32),
    F64(64);

    private final int bits;

    Type(int bits) {
        this.bits = bits;
    }

    public int bits() {
        return bits;
    }

    public boolean isFloat() {
        return this == F32 || this == F64;
    }

    public boolean isInteger() {
        return this == I32 || this == I64;
    }

    /** The one way in which a value of this type is held in a {@code long}. */
    public long canonical(long raw) {
        return switch (this) {
            case VOID -> 0;
            case I1 -> raw & 1;
            case I32, F32 -> (int) raw;
            case I64, F64 -> raw;
        };
    }
}
