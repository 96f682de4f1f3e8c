package dev.heterodyne.core.simd;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Type;

/** What a lane holds. */
public enum Element {
    BYTE(byte.class, 1, Type.I32),
    SHORT(short.class, 2, Type.I32),
    INT(int.class, 4, Type.I32),
    LONG(long.class, 8, Type.I64),
    FLOAT(float.class, 4, Type.F32),
    DOUBLE(double.class, 8, Type.F64);

    final Class<?> primitive;
    final int bytes;
    final Type type;

    Element(Class<?> primitive, int bytes, Type type) {
        this.primitive = primitive;
        this.bytes = bytes;
        this.type = type;
    }

    public int bytes() {
        return bytes;
    }

    public static Element of(Type type) {
        return of(Cell.of(type));
    }

    public static Element of(Cell cell) {
        return switch (cell) {
            case S8, U8 -> BYTE;
            case S16, U16 -> SHORT;
            case I32 -> INT;
            case I64 -> LONG;
            case F32 -> FLOAT;
            case F64 -> DOUBLE;
        };
    }

    /** The integer of the same width. */
    public Element integral() {
        return this == FLOAT ? INT : this == DOUBLE ? LONG : this;
    }
}
