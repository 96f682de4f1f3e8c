package dev.heterodyne.ncube.isa;

import dev.heterodyne.ncube.isa.Operand.Mode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Instructions as bytes. An operand starts with a specifier, whose high half is a mode and low half a register. */
public final class Encoding {
    public static final int MAX_BYTES = 19;

    private static final int LITERAL_BITS = 6;
    private static final int AT_REGISTER = 0x40;
    /** Four modes: offsets of a byte, a halfword and a word, and then the indirect one. */
    private static final int REGISTER_OFFSET = 0x80;
    /** The same four for each of PC, SP and no base, told apart by the low half. */
    private static final int SPECIAL = 0xf0;

    private static final int INDIRECT_FORM = 3;
    // The patent's prose swaps these two. Its table is followed.
    private static final int STACK = 0xfc;
    private static final int IMMEDIATE = 0xfd;
    private static final Map<Mode, Integer> PLAIN_MODES = Map.of(
            Mode.SKIP, 0x50,
            Mode.INCREMENT, 0x60,
            Mode.INCREMENT_INDIRECT, 0x70,
            Mode.REGISTER, 0xc0,
            Mode.DECREMENT, 0xd0);

    private Encoding() {}

    /** Writes the shortest form of an operand. One with a symbol ends in a whole word. */
    public static void write(Operand operand, DataType type, ByteBuffer out) {
        switch (operand.mode()) {
            case CONSTANT -> writeConstant(operand, type, out);
            case OFFSET, OFFSET_INDIRECT -> writeOffset(operand, out);
            case STACK -> out.put((byte) STACK);
            default -> out.put((byte) (Objects.requireNonNull(PLAIN_MODES.get(operand.mode())) | operand.register()));
        }
    }

    private static void writeConstant(Operand operand, DataType type, ByteBuffer out) {
        int literal = literalIn((int) type.valueOf(operand.value()));
        if (operand.symbol() == null && type.bitsOf(literal) == operand.value()) {
            out.put((byte) (literal & ((1 << LITERAL_BITS) - 1)));
        } else {
            writeNumber(out.put((byte) IMMEDIATE), operand.value(), type.bytes);
        }
    }

    private static int literalIn(int bits) {
        return bits << (Integer.SIZE - LITERAL_BITS) >> (Integer.SIZE - LITERAL_BITS);
    }

    public static boolean isLiteral(int number) {
        return literalIn(number) == number;
    }

    private static void writeOffset(Operand operand, ByteBuffer out) {
        int base = operand.register();
        long value = operand.value();
        int form = operand.mode() == Mode.OFFSET_INDIRECT ? INDIRECT_FORM : operand.symbol() == null ? 0 : 2;
        while (form < 2 && extend(value, 1 << form, base != Operand.NO_BASE) != value) {
            form++;
        }
        if (base >= Operand.REGISTERS) {
            out.put((byte) (SPECIAL | (base - Operand.REGISTERS) << 2 | form));
        } else if (form == 0 && value == 0) {
            out.put((byte) (AT_REGISTER | base));
            return;
        } else {
            out.put((byte) (REGISTER_OFFSET | form << 4 | base));
        }
        writeNumber(out, value, offsetBytes(form));
    }

    private static int offsetBytes(int form) {
        return Math.min(1 << form, Integer.BYTES);
    }

    private static long extend(long value, int bytes, boolean signed) {
        int spare = Long.SIZE - Byte.SIZE * bytes;
        return signed ? value << spare >> spare : value << spare >>> spare;
    }

    private static void writeNumber(ByteBuffer out, long value, int bytes) {
        for (int i = 0; i < bytes; i++) {
            out.put((byte) (value >> (Byte.SIZE * i)));
        }
    }

    /** Reads an instruction. Null if it has a reserved opcode or mode, or runs past the end. */
    public static @Nullable Instruction read(ByteBuffer in) {
        try {
            Opcode opcode = Opcode.coded(Byte.toUnsignedInt(in.get()));
            if (opcode == null) {
                return null;
            }
            List<Operand> operands = new ArrayList<>(2);
            for (int i = 0; i < opcode.operandCount(); i++) {
                Operand operand = readOperand(in, opcode.type(i));
                if (operand == null) {
                    return null;
                }
                operands.add(operand);
            }
            return new Instruction(opcode, operands);
        } catch (java.nio.BufferUnderflowException _) {
            return null;
        }
    }

    private static @Nullable Operand readOperand(ByteBuffer in, DataType type) {
        int specifier = Byte.toUnsignedInt(in.get());
        int mode = specifier & 0xf0;
        int register = specifier & 0x0f;
        if (specifier < AT_REGISTER) {
            return Operand.constant(type.bitsOf(literalIn(specifier)));
        } else if (mode == AT_REGISTER) {
            return Operand.offset(register, 0);
        } else if ((mode & 0xc0) == REGISTER_OFFSET) {
            return readOffset(in, register, (mode >> 4) & 3);
        } else if (mode == SPECIAL && specifier < STACK) {
            return readOffset(in, Operand.REGISTERS + (register >> 2), register & 3);
        } else if (specifier == STACK) {
            return new Operand(Mode.STACK, 0, 0);
        } else if (specifier == IMMEDIATE) {
            return Operand.constant(readNumber(in, type.bytes, true));
        }
        for (Map.Entry<Mode, Integer> plain : PLAIN_MODES.entrySet()) {
            if (plain.getValue() == mode) {
                return new Operand(plain.getKey(), register, 0);
            }
        }
        return null;
    }

    private static Operand readOffset(ByteBuffer in, int base, int form) {
        int offset = (int) readNumber(in, offsetBytes(form), base != Operand.NO_BASE);
        return new Operand(form == INDIRECT_FORM ? Mode.OFFSET_INDIRECT : Mode.OFFSET, base, offset);
    }

    private static long readNumber(ByteBuffer in, int bytes, boolean signed) {
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            value |= Byte.toUnsignedLong(in.get()) << (Byte.SIZE * i);
        }
        return extend(value, bytes, signed);
    }
}
