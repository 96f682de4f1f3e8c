package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import dev.heterodyne.x86.cpu.FloatImage;
import dev.heterodyne.x86.cpu.Trap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Registers and data, before a program or after it, laid out as in runner.c. They start with an {@code fxsave} image. */
final class State {
    static final int CONTROL_WORD = 0;
    static final int STATUS_WORD = 2;
    static final int TAGS = 4;
    static final int MXCSR = 24;

    private static final int GENERAL = FloatImage.BYTES;

    static final int RFLAGS = GENERAL + 16 * Long.BYTES;
    static final int RIP = RFLAGS + Long.BYTES;

    /** The exception that has ended the program. */
    static final int VECTOR = RIP + Long.BYTES;

    static final int FAULT_ADDRESS = VECTOR + Long.BYTES;
    static final int DATA = FAULT_ADDRESS + Long.BYTES;
    static final int BYTES = DATA + Layout.DATA_BYTES;

    static final int PAGE_FAULT = 14;

    final ByteBuffer bytes;

    State(byte[] contents) {
        bytes = ByteBuffer.wrap(contents).order(ByteOrder.LITTLE_ENDIAN);
    }

    State copy() {
        return new State(bytes.array().clone());
    }

    /** The place of ST(depth), which has ten bytes. */
    static int st(int depth) {
        return 32 + 16 * depth;
    }

    static int xmm(int number) {
        return 160 + 16 * number;
    }

    static int general(int number) {
        return GENERAL + Long.BYTES * number;
    }

    /** The place of one of iced-x86's general, xmm, MMX or x87 registers. */
    int placeOf(int register) {
        if (Register.isXMM(register)) {
            return xmm(register - Register.XMM0);
        }
        if (Register.isMM(register)) {
            return st((register - Register.MM0 - (bytes.getShort(STATUS_WORD) >> 11)) & 7);
        }
        if (Register.isST(register)) {
            return st(register - Register.ST0);
        }
        boolean high = register >= Register.AH && register <= Register.BH;
        return general(Register.getFullRegister(register) - Register.RAX) + (high ? 1 : 0);
    }

    /** The place of some bytes of memory, or -1 unless all are within the data. */
    static int placeOf(long address, int size) {
        return address >= Layout.DATA && address <= Layout.DATA_END - size ? DATA + (int) (address - Layout.DATA) : -1;
    }

    /** The place of a register or memory operand, or -1. */
    int placeOf(Instruction instruction, int operand) {
        return switch (instruction.getOpKind(operand)) {
            case OpKind.REGISTER ->
                Register.isSegmentRegister(instruction.getOpRegister(operand))
                        ? -1
                        : placeOf(instruction.getOpRegister(operand));
            case OpKind.MEMORY -> placeOf(addressOf(instruction), sizeOf(instruction, operand));
            default -> -1;
        };
    }

    static int sizeOf(Instruction instruction, int operand) {
        return instruction.getOpKind(operand) == OpKind.REGISTER
                ? Register.getSize(instruction.getOpRegister(operand))
                : MemorySize.getSize(instruction.getMemorySize());
    }

    /** Of the memory operand. */
    long addressOf(Instruction instruction) {
        int base = instruction.getMemoryBase();
        int index = instruction.getMemoryIndex();
        long offset = instruction.getMemoryDisplacement64()
                + (Register.isGPR(base) ? register(base) : 0)
                + (index == Register.NONE ? 0 : register(index) * instruction.getMemoryIndexScale());
        boolean narrow = Register.isGPR32(base) || Register.isGPR32(index);
        return Layout.baseOf(instruction.getSegmentPrefix()) + (narrow ? offset & 0xffff_ffffL : offset);
    }

    /** At most eight bytes, zero-extended. Place -1 holds zero. */
    long get(int place, int size) {
        long value = 0;
        for (int i = Math.min(size, Long.BYTES) - 1; i >= 0 && place >= 0; i--) {
            value = value << Byte.SIZE | Byte.toUnsignedInt(bytes.get(place + i));
        }
        return value;
    }

    /** At most eight bytes. Place -1 takes nothing. */
    void set(int place, int size, long value) {
        for (int i = 0; i < Math.min(size, Long.BYTES) && place >= 0; i++) {
            bytes.put(place + i, (byte) (value >> (Byte.SIZE * i)));
        }
    }

    /** Writes those of eight bytes that lie within the data. */
    void store(long address, long value) {
        for (int i = 0; i < Long.BYTES; i++) {
            set(placeOf(address + i, 1), 1, value >> (Byte.SIZE * i));
        }
    }

    long get(int place) {
        return bytes.getLong(place);
    }

    void set(int place, long value) {
        bytes.putLong(place, value);
    }

    long register(int register) {
        return get(placeOf(register), Register.getSize(register));
    }

    /** Leaves the rest of a wider register. */
    void setRegister(int register, long value) {
        set(placeOf(register), Register.getSize(register), value);
    }

    /** Takes some bytes from another state, so that they cannot differ. */
    void adopt(State other, int place, int size) {
        if (place >= 0) {
            bytes.put(place, other.bytes, place, size);
        }
    }

    /** The same for some bits of the eight bytes at a place. */
    void adoptBits(State other, int place, long mask) {
        set(place, (get(place) & ~mask) | (other.get(place) & mask));
    }

    /** Whether the program has come to an {@code int3}. */
    boolean isComplete() {
        return get(VECTOR) == Trap.Cause.BREAKPOINT.vector;
    }
}
