package dev.heterodyne.hsail.model;

import dev.heterodyne.core.ir.Type;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** HSAIL's types. */
public enum DataType {
    NONE(0, 0),
    U8(1, 1),
    U16(2, 2),
    U32(3, 4),
    U64(4, 8),
    S8(5, 1),
    S16(6, 2),
    S32(7, 4),
    S64(8, 8),
    F16(9, 2),
    F32(10, 4),
    F64(11, 8),
    B1(12, 1),
    B8(13, 1),
    B16(14, 2),
    B32(15, 4),
    B64(16, 8),
    B128(17, 16),
    SAMP(18, 8),
    ROIMG(19, 8),
    WOIMG(20, 8),
    RWIMG(21, 8),
    SIG32(22, 8),
    SIG64(23, 8),
    U8X4(U8, 4),
    U8X8(U8, 8),
    U8X16(U8, 16),
    U16X2(U16, 2),
    U16X4(U16, 4),
    U16X8(U16, 8),
    U32X2(U32, 2),
    U32X4(U32, 4),
    U64X2(U64, 2),
    S8X4(S8, 4),
    S8X8(S8, 8),
    S8X16(S8, 16),
    S16X2(S16, 2),
    S16X4(S16, 4),
    S16X8(S16, 8),
    S32X2(S32, 2),
    S32X4(S32, 4),
    S64X2(S64, 2),
    F16X2(F16, 2),
    F16X4(F16, 4),
    F16X8(F16, 8),
    F32X2(F32, 2),
    F32X4(F32, 4),
    F64X2(F64, 2);

    /** Every type's number is below this. */
    public static final int LIMIT = 128;

    /** A packed type's number is its element's, plus this for 32 bits, twice this for 64 and thrice for 128. */
    private static final int PACKING = 32;

    private static final @Nullable DataType[] BY_NUMBER = new DataType[LIMIT];

    static {
        for (DataType type : values()) {
            BY_NUMBER[type.number] = type;
        }
    }

    private final int number;
    private final int bytes;

    DataType(int number, int bytes) {
        this.number = number;
        this.bytes = bytes;
    }

    DataType(DataType element, int count) {
        bytes = element.bytes * count;
        number = element.number + PACKING * (Integer.numberOfTrailingZeros(bytes) - 1);
    }

    public static boolean exists(int number) {
        return number < LIMIT && BY_NUMBER[number] != null;
    }

    public static DataType numbered(int number) {
        return Objects.requireNonNull(BY_NUMBER[number]);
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

    public int number() {
        return number;
    }

    public int bytes() {
        return bytes;
    }

    public int bits() {
        return Byte.SIZE * bytes;
    }

    /** The IR type that holds a value of this type, or each half of one of 128 bits. */
    public Type carrier() {
        return switch (this) {
            case NONE -> Type.VOID;
            case B1 -> Type.I1;
            case F32 -> Type.F32;
            case F64 -> Type.F64;
            default -> bytes > Integer.BYTES ? Type.I64 : Type.I32;
        };
    }

    public boolean isPacked() {
        return number >= PACKING;
    }

    /** A scalar type is its own element. */
    public DataType element() {
        return numbered(number % PACKING);
    }

    public int elements() {
        return isPacked() ? bytes / element().bytes : 1;
    }

    public boolean isUnsigned() {
        return number >= U8.number && number <= U64.number;
    }

    public boolean isSigned() {
        return number >= S8.number && number <= S64.number;
    }

    public boolean isInteger() {
        return isUnsigned() || isSigned();
    }

    public boolean isFloat() {
        return number >= F16.number && number <= F64.number;
    }

    public boolean isBits() {
        return number >= B1.number && number <= B128.number;
    }

    public boolean isImageOrSampler() {
        return number >= SAMP.number && number <= RWIMG.number;
    }

    public boolean isSignal() {
        return this == SIG32 || this == SIG64;
    }

    /** The type with unsigned elements of the same size and number. */
    public DataType unsigned() {
        return numbered(number - number % PACKING + U8.number + Integer.numberOfTrailingZeros(element().bytes));
    }

    /** The type of a constant that serves as this type: constants are never of a bit type. */
    public DataType stored() {
        return this == B128 ? U8X16 : isBits() ? unsigned() : this;
    }

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }
}
