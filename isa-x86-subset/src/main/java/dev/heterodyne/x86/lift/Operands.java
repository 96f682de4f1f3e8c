package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.x86.cpu.Slot;
import org.jspecify.annotations.Nullable;

/**
 * The instruction being lifted, and the way to its integer operands. A value of up to four bytes is an I32, of which
 * any bits beyond its size mean nothing.
 */
final class Operands {
    final Emitter out;
    final Instruction instruction;
    final Flags flags;

    private final FlagLiveness liveness;
    private @Nullable Instr address;

    // Of the operand that is being modified in memory.
    private @Nullable Instr host;
    private @Nullable Instr loaded;

    Operands(Emitter out, Instruction instruction, FlagLiveness liveness) {
        this.out = out;
        this.instruction = instruction;
        this.liveness = liveness;
        flags = new Flags(this);
    }

    int mnemonic() {
        return instruction.getMnemonic();
    }

    /** Whether any of some flags, in iced-x86's numbering, may be read after this instruction. */
    boolean areLive(int wanted) {
        return !out.isOptimising() || (liveness.at(instruction.getNextIP()) & wanted) != 0;
    }

    boolean isRegister(int operand) {
        return instruction.getOpKind(operand) == OpKind.REGISTER;
    }

    boolean isMemory(int operand) {
        return instruction.getOpKind(operand) == OpKind.MEMORY;
    }

    int registerOf(int operand) {
        return instruction.getOpRegister(operand);
    }

    /** Whether no operand is a register of another kind than the general ones. */
    boolean isGeneral() {
        for (int i = 0; i < instruction.getOpCount(); i++) {
            if (isRegister(i) && registerOf(i) > Register.R15) {
                return false;
            }
        }
        return true;
    }

    /** In bytes. An immediate has the size of the first operand. */
    int size(int operand) {
        if (isRegister(operand)) {
            return sizeOfRegister(registerOf(operand));
        }
        return isMemory(operand) ? MemorySize.getSize(instruction.getMemorySize()) : size(0);
    }

    private static int sizeOfRegister(int register) {
        return register >= Register.RAX ? 8 : register >= Register.EAX ? 4 : register >= Register.AX ? 2 : 1;
    }

    static Type typeOf(int size) {
        return size == Long.BYTES ? Type.I64 : Type.I32;
    }

    static Cell cellOf(int size) {
        return size == 1 ? Cell.U8 : size == 2 ? Cell.U16 : size == 4 ? Cell.I32 : Cell.I64;
    }

    /** The offset of the memory operand within its segment. */
    Instr offset() {
        int base = instruction.getMemoryBase();
        int index = instruction.getMemoryIndex();
        boolean relative = base == Register.RIP || base == Register.EIP;
        Instr sum = base == Register.NONE || relative ? out.i64(0) : out.get(slotOf(base));
        if (index != Register.NONE) {
            sum = out.op(Op.ADD, sum, out.op(Op.SHL, out.get(slotOf(index)), instruction.getRawMemoryIndexScale()));
        }
        return wrapped(out.op(Op.ADD, sum, instruction.getMemoryDisplacement64()));
    }

    /** An offset that comes from 32-bit registers has 32 bits. */
    private Instr wrapped(Instr sum) {
        int base = instruction.getMemoryBase();
        int index = instruction.getMemoryIndex();
        boolean narrow =
                (base != Register.NONE && base < Register.RAX) || (index != Register.NONE && index < Register.RAX);
        return narrow ? out.op(Op.AND, sum, 0xffff_ffffL) : sum;
    }

    /** The memory operand's address, from the registers as they were when this was first asked. */
    Instr address() {
        if (address == null) {
            address = inSegment(offset());
        }
        return address;
    }

    void moveAddress(Instr distance) {
        address = inSegment(wrapped(out.op(Op.ADD, offset(), distance)));
    }

    Instr inSegment(Instr offset) {
        int segment = instruction.getSegmentPrefix();
        return segment == Register.FS || segment == Register.GS
                ? out.op(Op.ADD, out.get(segment == Register.FS ? Slot.FS_BASE : Slot.GS_BASE), offset)
                : offset;
    }

    private static boolean isHighByte(int register) {
        return register >= Register.AH && register <= Register.BH;
    }

    private static int slotOf(int register) {
        if (register >= Register.AX) {
            return Slot.RAX + (register - Register.AX) % Slot.COUNT;
        }
        return Slot.RAX + (register >= Register.AH ? register - Register.AH : register - Register.AL);
    }

    Instr read(int operand) {
        if (isRegister(operand)) {
            int register = registerOf(operand);
            Instr value = readSlot(slotOf(register), sizeOfRegister(register));
            return isHighByte(register) ? out.op(Op.SHR_U, value, Byte.SIZE) : value;
        }
        return isMemory(operand)
                ? out.load(cellOf(size(operand)), address())
                : out.constant(typeOf(size(0)), instruction.getImmediate(operand));
    }

    /** Reads an operand that {@link #write} is going to replace, atomically if the instruction is locked. */
    Instr modify(int operand) {
        if (!isMemory(operand)) {
            return read(operand);
        }
        int size = size(operand);
        host = out.reach(address(), size, true);
        if (isLocked() && size < Integer.BYTES) {
            loaded = out.loadReached(Cell.I32, wordAround(host, size));
            return out.op(Op.SHR_U, loaded, bitsBelow(host, size));
        }
        loaded = out.loadReached(cellOf(size), host);
        return loaded;
    }

    private boolean isLocked() {
        return instruction.getLockPrefix() || mnemonic() == Mnemonic.XCHG;
    }

    /** A word that holds a smaller operand, and reaches into no page that the operand does not. */
    private Instr wordAround(Instr small, int size) {
        return out.op(Op.SUB, small, out.op(Op.MIN_U, out.op(Op.AND, small, Integer.BYTES - 1), Integer.BYTES - size));
    }

    private Instr bitsBelow(Instr small, int size) {
        return out.op(Op.SHL, narrow(out.op(Op.SUB, small, wordAround(small, size))), 3);
    }

    void write(int operand, Instr value) {
        int size = size(operand);
        if (isRegister(operand)) {
            int register = registerOf(operand);
            if (isHighByte(register)) {
                merge(slotOf(register), out.op(Op.SHL, value, Byte.SIZE), 0xff00);
            } else {
                writeSlot(slotOf(register), size, value);
            }
        } else if (host == null || loaded == null) {
            out.store(cellOf(size), address(), value);
        } else if (!isLocked()) {
            out.storeReached(cellOf(size), host, value);
        } else if (size >= Integer.BYTES) {
            out.replaceReached(host, loaded, value);
        } else {
            Instr shift = bitsBelow(host, size);
            Instr change = unsigned(out.op(Op.XOR, out.op(Op.SHR_U, loaded, shift), value), size);
            out.replaceReached(wordAround(host, size), loaded, out.op(Op.XOR, loaded, out.op(Op.SHL, change, shift)));
        }
    }

    /** Leaves a register whole unless a condition holds, where a plain write of four bytes would clear its upper half. */
    void writeRegisterIf(Instr condition, int operand, Instr value) {
        int slot = slotOf(registerOf(operand));
        Instr old = out.get(slot);
        write(operand, value);
        out.set(slot, out.select(condition, out.get(slot), old));
    }

    Instr readSlot(int slot, int size) {
        return size == Long.BYTES ? out.get(slot) : narrow(out.get(slot));
    }

    void writeSlot(int slot, int size, Instr value) {
        if (size >= Integer.BYTES) {
            out.set(slot, wide(value));
        } else {
            merge(slot, value, (1 << (Byte.SIZE * size)) - 1);
        }
    }

    private void merge(int slot, Instr value, int mask) {
        out.set(slot, out.op(Op.OR, out.op(Op.AND, out.get(slot), ~mask), wide(out.op(Op.AND, value, mask))));
    }

    Instr narrow(Instr value) {
        return value.type() == Type.I32 ? value : out.convert(Op.NARROW, Type.I32, value);
    }

    /** Zero-extends an I32. */
    Instr wide(Instr value) {
        return value.type() == Type.I64 ? value : out.convert(Op.ZEXT, Type.I64, value);
    }

    /** Extends a value of some size through the rest of its type. */
    Instr unsigned(Instr value, int size) {
        return size >= Integer.BYTES ? value : out.op(Op.AND, value, (1L << (Byte.SIZE * size)) - 1);
    }

    Instr signed(Instr value, int size) {
        int spare = Integer.SIZE - Byte.SIZE * size;
        return spare <= 0 ? value : out.op(Op.SHR_S, out.op(Op.SHL, value, spare), spare);
    }

    /** Sign-extends to an I64. */
    Instr signedWide(Instr value, int size) {
        return size == Long.BYTES ? value : out.convert(Op.SEXT, Type.I64, signed(value, size));
    }

    /** An I64 as a value of some size. */
    Instr sized(Instr value, int size) {
        return size == Long.BYTES ? value : narrow(value);
    }

    /** An I1 as a number of a type. */
    Instr number(Instr condition, Type type, long ifTrue) {
        return out.select(condition, out.constant(type, ifTrue), out.constant(type, 0));
    }

    Instr isSet(Instr value, long mask) {
        return out.op(Op.NE, out.op(Op.AND, value, mask), 0);
    }

    void push(Instr value, int size) {
        Instr top = out.op(Op.SUB, out.get(Slot.RSP), size);
        out.store(cellOf(size), top, value);
        out.set(Slot.RSP, top);
    }

    Instr pop(int size) {
        Instr top = out.get(Slot.RSP);
        out.set(Slot.RSP, out.op(Op.ADD, top, size));
        return out.load(cellOf(size), top);
    }
}
