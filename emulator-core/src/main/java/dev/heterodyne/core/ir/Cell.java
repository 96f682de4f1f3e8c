package dev.heterodyne.core.ir;

/** What one access moves. A narrow load extends to 32 bits; a narrow store, always unsigned, keeps the low bits. */
public enum Cell {
    S8(1, Type.I32),
    U8(1, Type.I32),
    S16(2, Type.I32),
    U16(2, Type.I32),
    I32(4, Type.I32),
    I64(8, Type.I64),
    F32(4, Type.F32),
    F64(8, Type.F64);

    private final int bytes;
    private final Type type;

    Cell(int bytes, Type type) {
        this.bytes = bytes;
        this.type = type;
    }

    public int bytes() {
        return bytes;
    }

    public Type type() {
        return type;
    }

    /** The cell that holds a whole value of the type. */
    public static Cell of(Type type) {
        return switch (type) {
            case I32 -> I32;
            case I64 -> I64;
            case F32 -> F32;
            case F64 -> F64;
            case VOID, I1 -> throw new IllegalArgumentException(type + " has no form in memory");
        };
    }
}
