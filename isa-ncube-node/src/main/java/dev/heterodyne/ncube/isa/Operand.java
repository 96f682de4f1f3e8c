package dev.heterodyne.ncube.isa;

import org.jspecify.annotations.Nullable;

/**
 * An operand, whichever of its encodings it has.
 *
 * @param value an offset or an integer, sign-extended, or the bits of a real
 * @param symbol a name whose address is yet to be added to the value
 */
public record Operand(
        Mode mode, int register, long value, @Nullable String symbol) {
    public static final int REGISTERS = 16;
    /** With {@link #PC} and {@link #NO_BASE}, what an offset can be added to besides a general register. */
    public static final int SP = 17;

    public static final int PC = 16;
    public static final int NO_BASE = 18;

    /** The addressing modes (section 4.7.2), without the choice of an offset's size. */
    public enum Mode {
        CONSTANT,
        REGISTER,
        OFFSET,
        /** The word at the offset is the address. */
        OFFSET_INDIRECT,
        INCREMENT,
        INCREMENT_INDIRECT,
        DECREMENT,
        /** After the access, the next register is added to this one. */
        SKIP,
        STACK
    }

    public Operand(Mode mode, int register, long value) {
        this(mode, register, value, null);
    }

    public static Operand constant(long bits) {
        return new Operand(Mode.CONSTANT, 0, bits);
    }

    public static Operand register(int number) {
        return new Operand(Mode.REGISTER, number, 0);
    }

    public static Operand offset(int base, int offset) {
        return new Operand(Mode.OFFSET, base, offset);
    }

    /** What lies at a symbol or a label. */
    public static Operand at(String symbol) {
        return new Operand(Mode.OFFSET, NO_BASE, 0, symbol);
    }

    public boolean isInMemory() {
        return mode != Mode.CONSTANT && mode != Mode.REGISTER;
    }
}
