package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.Register;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.x86.cpu.Slot;

/** Moves, extensions, exchanges and the stack. */
final class Moves {
    /** The flat segments of user mode, where kernels commonly place them. The other selectors are null. */
    private static final int CODE_SELECTOR = 0x33;

    private static final int STACK_SELECTOR = 0x2b;

    private Moves() {}

    static boolean lift(Operands x) {
        if (!x.isGeneral()) {
            return readSelector(x);
        }
        Emitter out = x.out;
        switch (x.mnemonic()) {
            case Mnemonic.MOV, Mnemonic.MOVNTI -> x.write(0, x.read(1));
            case Mnemonic.LEA -> x.write(0, x.sized(x.offset(), x.size(0)));
            case Mnemonic.MOVZX -> x.write(0, x.unsigned(x.read(1), x.size(1)));
            case Mnemonic.MOVSX, Mnemonic.MOVSXD -> x.write(0, x.sized(x.signedWide(x.read(1), x.size(1)), x.size(0)));
            case Mnemonic.CBW -> widenAccumulator(x, 1);
            case Mnemonic.CWDE -> widenAccumulator(x, 2);
            case Mnemonic.CDQE -> widenAccumulator(x, 4);
            case Mnemonic.CWD -> spreadSign(x, 2);
            case Mnemonic.CDQ -> spreadSign(x, 4);
            case Mnemonic.CQO -> spreadSign(x, 8);
            case Mnemonic.CMOVO,
                    Mnemonic.CMOVNO,
                    Mnemonic.CMOVB,
                    Mnemonic.CMOVAE,
                    Mnemonic.CMOVE,
                    Mnemonic.CMOVNE,
                    Mnemonic.CMOVBE,
                    Mnemonic.CMOVA,
                    Mnemonic.CMOVS,
                    Mnemonic.CMOVNS,
                    Mnemonic.CMOVP,
                    Mnemonic.CMOVNP,
                    Mnemonic.CMOVL,
                    Mnemonic.CMOVGE,
                    Mnemonic.CMOVLE,
                    Mnemonic.CMOVG ->
                x.write(0, out.select(x.flags.holds(x.instruction.getConditionCode()), x.read(1), x.read(0)));
            case Mnemonic.SETO,
                    Mnemonic.SETNO,
                    Mnemonic.SETB,
                    Mnemonic.SETAE,
                    Mnemonic.SETE,
                    Mnemonic.SETNE,
                    Mnemonic.SETBE,
                    Mnemonic.SETA,
                    Mnemonic.SETS,
                    Mnemonic.SETNS,
                    Mnemonic.SETP,
                    Mnemonic.SETNP,
                    Mnemonic.SETL,
                    Mnemonic.SETGE,
                    Mnemonic.SETLE,
                    Mnemonic.SETG -> x.write(0, x.number(x.flags.holds(x.instruction.getConditionCode()), Type.I32, 1));
            case Mnemonic.XCHG -> {
                Instr first = x.modify(0);
                x.write(0, x.read(1));
                x.write(1, first);
            }
            case Mnemonic.XLATB -> x.writeSlot(Slot.RAX, 1, out.load(Cell.U8, tableEntry(x)));
            case Mnemonic.PUSH -> {
                int size = -x.instruction.getStackPointerIncrement();
                boolean immediate = !x.isRegister(0) && !x.isMemory(0);
                x.push(
                        immediate ? out.constant(Operands.typeOf(size), x.instruction.getImmediate(0)) : x.read(0),
                        size);
            }
            // An address that names rsp is that after the pop.
            case Mnemonic.POP -> x.write(0, x.pop(x.size(0)));
            case Mnemonic.LEAVE -> {
                int size = x.instruction.getCode() == Code.LEAVEW ? 2 : 8;
                out.set(Slot.RSP, out.get(Slot.RBP));
                x.writeSlot(Slot.RBP, size, x.pop(size));
            }
            case Mnemonic.ENTER -> enter(x);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Segment registers can only be read. */
    private static boolean readSelector(Operands x) {
        boolean pushes = x.mnemonic() == Mnemonic.PUSH;
        int register = x.registerOf(pushes ? 0 : 1);
        if (!Register.isSegmentRegister(register)) {
            return false;
        }
        int selector = register == Register.CS ? CODE_SELECTOR : register == Register.SS ? STACK_SELECTOR : 0;
        int size = pushes ? -x.instruction.getStackPointerIncrement() : x.size(0);
        Instr value = x.out.constant(Operands.typeOf(size), selector);
        if (pushes) {
            x.push(value, size);
        } else {
            x.write(0, value);
        }
        return true;
    }

    private static void widenAccumulator(Operands x, int size) {
        x.writeSlot(Slot.RAX, 2 * size, x.sized(x.signedWide(x.readSlot(Slot.RAX, size), size), 2 * size));
    }

    private static void spreadSign(Operands x, int size) {
        x.writeSlot(Slot.RDX, size, x.out.op(Op.SHR_S, x.signed(x.readSlot(Slot.RAX, size), size), -1));
    }

    private static Instr tableEntry(Operands x) {
        Instr sum = x.out.op(Op.ADD, x.out.get(Slot.RBX), x.out.op(Op.AND, x.out.get(Slot.RAX), 0xff));
        return x.inSegment(x.instruction.getMemoryBase() == Register.EBX ? x.wide(x.narrow(sum)) : sum);
    }

    /** A nested frame starts with copies of the pointers to the frames round it, and one to itself. */
    private static void enter(Operands x) {
        Emitter out = x.out;
        int size = x.instruction.getCode() == Code.ENTERW_IMM16_IMM8 ? 2 : 8;
        Cell cell = Operands.cellOf(size);
        int level = (int) x.instruction.getImmediate(1) & 31;
        long copied = (long) size * (level - 1);
        long pushed = (long) size * (level + 1);
        Instr outer = out.get(Slot.RBP);
        Instr frame = out.op(Op.SUB, out.get(Slot.RSP), size);
        Instr bottom = out.op(Op.SUB, out.get(Slot.RSP), pushed);
        Instr source = level > 1 ? out.reach(out.op(Op.SUB, outer, copied), (int) copied, false) : outer;
        Instr host = out.reach(bottom, (int) pushed, true);
        out.storeReached(cell, out.op(Op.ADD, host, pushed - size), x.sized(outer, size));
        for (long at = copied; at > 0; at -= size) {
            out.storeReached(cell, out.op(Op.ADD, host, at), out.loadReached(cell, out.op(Op.ADD, source, at - size)));
        }
        if (level > 0) {
            out.storeReached(cell, host, x.sized(frame, size));
        }
        x.writeSlot(Slot.RBP, size, x.sized(frame, size));
        out.set(Slot.RSP, out.op(Op.SUB, bottom, x.instruction.getImmediate(0) & 0xffff));
    }
}
