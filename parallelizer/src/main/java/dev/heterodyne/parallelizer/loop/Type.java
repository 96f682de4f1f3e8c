package dev.heterodyne.parallelizer.loop;

/** The type of a value, or of an array's elements. */
public enum Type {
    BOOL(1),
    I8(1),
    U8(1),
    I16(2),
    U16(2),
    I32(4),
    U32(4),
    I64(8),
    U64(8),
    F32(4),
    F64(8),
    /** Complex, whose sums and products are reductions. */
    COMPLEX(0),
    /** Anything whose value the analysis never follows, such as a string or a pointer. */
    OTHER(0);

    private final int bytes;

    Type(int bytes) {
        this.bytes = bytes;
    }

    public int bytes() {
        return bytes;
    }

    public boolean isInteger() {
        return bytes > 0 && this != BOOL && !isFloat();
    }

    public boolean isFloat() {
        return this == F32 || this == F64;
    }

    public boolean isUnsigned() {
        return this == U8 || this == U16 || this == U32 || this == U64;
    }
}
