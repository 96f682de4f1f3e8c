package dev.heterodyne.compiler.lower;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;

/**
 * An integer of any width: one I1, one I32, or as many I64 as it takes, the lowest first. The bits of the last limb
 * above the width are arbitrary, unless the {@link Emitter} knows better.
 */
@SuppressWarnings("ArrayRecordComponent")
record Bits(int width, Instr... limbs) {
    /** A whole register. */
    static Bits of(Instr register) {
        return new Bits(register.type().bits(), register);
    }

    static Type limbType(int width) {
        return width == 1 ? Type.I1 : width <= 32 ? Type.I32 : Type.I64;
    }

    static int limbCount(int width) {
        return Math.ceilDiv(width, 64);
    }

    Instr first() {
        return limbs[0];
    }

    boolean isWide() {
        return width > 64;
    }

    /** The width of its limbs together. */
    int capacity() {
        return limbs.length * first().type().bits();
    }
}
