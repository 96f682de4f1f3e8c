package dev.heterodyne.hsail.model;

import dev.heterodyne.core.ir.Type;
import java.util.Locale;

/** HSAIL's scalar types. The ordinal is BRIG's number. */
public enum DataType {
    NONE(0, Type.VOID),
    U8(1, Type.I32),
    U16(2, Type.I32),
    U32(4, Type.I32),
    U64(8, Type.I64),
    S8(1, Type.I32),
    S16(2, Type.I32),
    S32(4, Type.I32),
    S64(8, Type.I64),
    F16(2, Type.I32),
    F32(4, Type.F32),
    F64(8, Type.F64),
    B1(1, Type.I1),
    B8(1, Type.I32),
    B16(2, Type.I32),
    B32(4, Type.I32),
    B64(8, Type.I64);

    private static final DataType[] BY_NUMBER = values();

    private final int bytes;
    private final Type carrier;

    DataType(int bytes, Type carrier) {
        this.bytes = bytes;
        this.carrier = carrier;
    }

    public static boolean isScalar(int number) {
        return number > 0 && number < BY_NUMBER.length;
    }

    public static DataType numbered(int number) {
        return BY_NUMBER[number];
    }

    /** The type in which a whole IR value is moved. Integers are unsigned. */
    public static DataType carrying(Type type) {
        return switch (type) {
            case VOID -> NONE;
            case I1 -> B1;
            case I32 -> U32;
            case I64 -> U64;
            case F32 -> F32;
            case F64 -> F64;
        };
    }

    @SuppressWarnings("EnumOrdinal") // The constants stand in BRIG's order.
    public int number() {
        return ordinal();
    }

    public int bytes() {
        return bytes;
    }

    /** The IR type that holds a value of this type. */
    public Type carrier() {
        return carrier;
    }

    public boolean isSigned() {
        return this == S8 || this == S16 || this == S32 || this == S64;
    }

    /** The type of a constant or a variable that serves as this type: those are never of a bit type. */
    public DataType stored() {
        return switch (this) {
            case B1, B8 -> U8;
            case B16 -> U16;
            case B32 -> U32;
            case B64 -> U64;
            default -> this;
        };
    }

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }
}
