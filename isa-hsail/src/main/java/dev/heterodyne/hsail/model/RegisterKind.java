package dev.heterodyne.hsail.model;

import dev.heterodyne.core.ir.Type;

/** The kinds of register. */
public enum RegisterKind {
    CONTROL(0, "$c", Type.I1, 128),
    SINGLE(1, "$s", Type.I32, RegisterKind.WORDS),
    DOUBLE(2, "$d", Type.I64, RegisterKind.WORDS / 2),
    QUAD(3, "$q", Type.I64, RegisterKind.WORDS / 4);

    /** The 32-bit words that a routine's s, d and q registers share, counted to the highest number used. */
    public static final int WORDS = 2048;

    private static final RegisterKind[] BY_NUMBER = values();
    public static final int COUNT = BY_NUMBER.length;

    private final int number;
    private final String prefix;
    private final Type bits;
    private final int limit;

    RegisterKind(int number, String prefix, Type bits, int limit) {
        this.number = number;
        this.prefix = prefix;
        this.bits = bits;
        this.limit = limit;
    }

    public static RegisterKind numbered(int number) {
        return BY_NUMBER[number];
    }

    public static RegisterKind holding(Type type) {
        return type == Type.I1 ? CONTROL : type.bits() == 64 ? DOUBLE : SINGLE;
    }

    public static RegisterKind holding(DataType type) {
        return type.bytes() > Long.BYTES ? QUAD : holding(type.carrier());
    }

    public int number() {
        return number;
    }

    public String prefix() {
        return prefix;
    }

    /** The IR type of its untyped contents, or of each half of them. */
    public Type bits() {
        return bits;
    }

    /** How many a routine can have if it has no others. */
    public int limit() {
        return limit;
    }
}
