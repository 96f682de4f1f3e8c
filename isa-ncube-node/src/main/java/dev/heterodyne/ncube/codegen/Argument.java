package dev.heterodyne.ncube.codegen;

import dev.heterodyne.ncube.isa.Operand;
import org.jspecify.annotations.Nullable;

/** An operand, before registers are chosen and the frame is laid out. */
sealed interface Argument {
    /** A virtual register from one of its words on. */
    record Direct(Virtual value, int word) implements Argument {
        Direct(Virtual value) {
            this(value, 0);
        }
    }

    /** Memory at a virtual register plus an offset, and perhaps a symbol. */
    record Based(Virtual base, int offset, @Nullable String symbol) implements Argument {}

    record InFrame(Slot slot, int offset) implements Argument {}

    record Fixed(Operand operand) implements Argument {}

    static Argument constant(long bits) {
        return new Fixed(Operand.constant(bits));
    }

    static Argument register(int number) {
        return new Fixed(Operand.register(number));
    }

    /** The virtual register that it names, if any. */
    default @Nullable Virtual virtual() {
        return this instanceof Direct direct ? direct.value : this instanceof Based based ? based.base : null;
    }
}
