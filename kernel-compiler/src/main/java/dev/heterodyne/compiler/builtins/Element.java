package dev.heterodyne.compiler.builtins;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;

/** The scalar types of OpenCL C. */
enum Element {
    CHAR(8, Type.I32, Cell.U8),
    UCHAR(8, Type.I32, Cell.U8),
    SHORT(16, Type.I32, Cell.U16),
    USHORT(16, Type.I32, Cell.U16),
    INT(32, Type.I32, Cell.I32),
    UINT(32, Type.I32, Cell.I32),
    LONG(64, Type.I64, Cell.I64),
    ULONG(64, Type.I64, Cell.I64),
    FLOAT(32, Type.F32, Cell.F32),
    DOUBLE(64, Type.F64, Cell.F64),
    /** Held as its bits, so neither an integer nor a float here. */
    HALF(16, Type.I32, Cell.U16),
    /** Events, images and any other named type. */
    OPAQUE(64, Type.I64, Cell.I64);

    private final int bits;
    private final Type type;
    private final Cell cell;

    Element(int bits, Type type, Cell cell) {
        this.bits = bits;
        this.type = type;
        this.cell = cell;
    }

    int bits() {
        return bits;
    }

    /** The IR type that holds it. */
    Type type() {
        return type;
    }

    Cell cell() {
        return cell;
    }

    boolean isFloat() {
        return type.isFloat();
    }

    boolean isInteger() {
        return type.isInteger() && this != HALF && this != OPAQUE;
    }

    boolean isSigned() {
        return this == CHAR || this == SHORT || this == INT || this == LONG;
    }

    /** Whether it fills only part of its IR type. */
    boolean isNarrow() {
        return bits < type.bits();
    }

    /** The least value of an integer type. */
    long min() {
        return isSigned() ? -1L << (bits - 1) : 0;
    }

    /** The greatest value of an integer type, to be read as unsigned. */
    long max() {
        return isSigned() ? ~min() : mask();
    }

    long mask() {
        return -1L >>> (Long.SIZE - bits);
    }

    /** The operation that suits its signedness. */
    Op choose(Op signed, Op unsigned) {
        return isSigned() ? signed : unsigned;
    }
}
