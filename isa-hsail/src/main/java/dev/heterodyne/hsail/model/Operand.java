package dev.heterodyne.hsail.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operand of an instruction or a pragma. */
public sealed interface Operand {
    /** A register. */
    record Register(RegisterKind kind, int number) implements Operand {}

    /** A scalar. Its bits are extended to 64 as the type's sign demands. */
    record Constant(DataType type, long bits) implements Operand {
        public Constant {
            int unused = 64 - 8 * type.bytes();
            bits = type.isSigned() ? bits << unused >> unused : bits << unused >>> unused;
        }

        /** The little-endian value at a place in an array. */
        public static Constant at(byte[] bytes, int offset, DataType type) {
            long bits = 0;
            for (int i = type.bytes() - 1; i >= 0; i--) {
                bits = bits << 8 | (bytes[offset + i] & 0xff);
            }
            return new Constant(type, bits);
        }
    }

    /** The sum of its parts, in the width of its segment's addresses. */
    record Address(@Nullable Symbol symbol, @Nullable Register register, long offset) implements Operand {
        public static Address of(Symbol symbol) {
            return new Address(symbol, null, 0);
        }
    }

    /** A label, a function, or in a pragma a variable or kernel. */
    record Reference(Named target) implements Operand {}

    /** The arg variables that a call passes or fills. */
    record Arguments(List<Symbol> symbols) implements Operand {}

    /** A string. BRIG holds it as UTF-8. */
    record Text(String text) implements Operand {}
}
