package dev.heterodyne.ncube.codegen;

import dev.heterodyne.core.ir.Type;
import dev.heterodyne.ncube.isa.DataType;

/**
 * Arguments go on the stack, the first lowest, each in whole words. Results come back in R0, or R0 and R1. The stack
 * pointer is a multiple of 16 at a call.
 */
final class Convention {
    static final int RESULT = 0;
    /** R0 and R1 are never allocated: they hold the addresses of the two operands where those are spilled. */
    static final int FIRST_ALLOCATED = 2;
    /** A callee keeps the registers from this one on. */
    static final int FIRST_SAVED = 8;

    static final int STACK_ALIGNMENT = 16;

    private Convention() {}

    /** How a value is moved. An I1 is 0 or 1 in a word, and an I64 travels as a longreal. */
    static DataType typeOf(Type type) {
        return type.bits() == Long.SIZE ? DataType.LONGREAL : type == Type.F32 ? DataType.REAL : DataType.WORD;
    }
}
