package dev.heterodyne.hsail.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An operand of an instruction or a directive, or the initializer of a variable. */
public sealed interface Operand {
    /** A register. */
    record Register(RegisterKind kind, int number) implements Operand {}

    /** A value of up to 64 bits, which are extended to 64 as the type's sign demands. */
    record Constant(DataType type, long bits) implements Operand {
        public Constant {
            int unused = Long.SIZE - type.bits();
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

        public byte[] bytes() {
            byte[] bytes = new byte[type.bytes()];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (bits >> (8 * i));
            }
            return bytes;
        }
    }

    /** A constant of 128 bits, or an array of constants. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Bytes(DataType type, boolean array, byte[] bytes) implements Operand {
        /** Whichever kind of operand holds such a constant. */
        public static Operand constant(DataType type, boolean array, byte[] bytes) {
            return array || type.bytes() > Long.BYTES ? new Bytes(type, array, bytes) : Constant.at(bytes, 0, type);
        }
    }

    /** The sum of its parts, in the width of its segment's addresses. */
    record Address(@Nullable Symbol symbol, @Nullable Register register, long offset) implements Operand {
        public static Address of(Symbol symbol) {
            return new Address(symbol, null, 0);
        }
    }

    /** A label, function, signature or fbarrier; in a pragma, anything with a name. */
    record Reference(Named target) implements Operand {}

    /** The arg variables that a call passes or fills. */
    record Arguments(List<Symbol> symbols) implements Operand {}

    /** The labels or functions among which a switch chooses. */
    record Targets(List<Named> targets) implements Operand {}

    /** Two to four registers or constants. */
    record Vector(List<Operand> elements) implements Operand {}

    /** A string, with one character for each of its bytes. */
    record Text(String bytes) implements Operand {
        public static Text of(String text) {
            return new Text(new String(text.getBytes(UTF_8), ISO_8859_1));
        }

        public String text() {
            return new String(bytes.getBytes(ISO_8859_1), UTF_8);
        }
    }

    /** The number of work-items in a wavefront. */
    enum WaveSize implements Operand {
        INSTANCE
    }

    /** Pads an aggregate to a multiple of some bytes. */
    record Align(int bytes) implements Operand {}

    /** An array of images or of samplers; or, if its type is none, a mixture of constants. */
    record Aggregate(DataType type, List<Operand> elements) implements Operand {}

    /** An image or a sampler that is made when the module is loaded. It has a value for each of its type's properties. */
    record Opaque(DataType type, Map<Property, Long> properties) implements Operand {
        public long get(Property property) {
            return properties.getOrDefault(property, 0L);
        }
    }

    /** A vector's elements, or else the operand alone. */
    default List<Operand> parts() {
        return this instanceof Vector vector ? vector.elements() : List.of(this);
    }

    /** The room that a constant takes in a variable. */
    default long size() {
        if (this instanceof Aggregate aggregate) {
            long size = 0;
            for (Operand element : aggregate.elements()) {
                size += element instanceof Align align ? -size & (align.bytes() - 1) : element.size();
            }
            return size;
        }
        return this instanceof Bytes bytes
                ? bytes.bytes().length
                : this instanceof Constant constant ? constant.type().bytes() : Long.BYTES;
    }
}
