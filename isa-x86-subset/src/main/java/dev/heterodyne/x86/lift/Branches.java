package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.x86.cpu.Slot;

/** Near jumps, calls and returns. */
final class Branches {
    private Branches() {}

    static boolean lift(Operands x) {
        Instruction instruction = x.instruction;
        Emitter out = x.out;
        if (instruction.isJccShortOrNear()) {
            out.branch(x.flags.holds(instruction.getConditionCode()), instruction.getNearBranchTarget());
        } else if (instruction.isJmpShortOrNear() || instruction.isJmpNearIndirect()) {
            out.jump(targetOf(x));
        } else if (instruction.isCallNear() || instruction.isCallNearIndirect()) {
            Instr target = targetOf(x);
            x.push(out.i64(instruction.getNextIP()), Long.BYTES);
            out.call(target);
        } else if (x.mnemonic() == Mnemonic.RET) {
            Instr target = x.pop(Long.BYTES);
            if (instruction.getOpCount() > 0) {
                out.set(Slot.RSP, out.op(Op.ADD, out.get(Slot.RSP), instruction.getImmediate(0) & 0xffff));
            }
            out.returnTo(target);
        } else if (instruction.isJcxShort()) {
            Instr count = x.readSlot(Slot.RCX, x.mnemonic() == Mnemonic.JRCXZ ? 8 : 4);
            out.branch(out.op(Op.EQ, count, 0), instruction.getNearBranchTarget());
        } else if (instruction.isLoop() || instruction.isLoopcc()) {
            loop(x);
        } else {
            return false;
        }
        return true;
    }

    private static Instr targetOf(Operands x) {
        return x.isRegister(0) || x.isMemory(0) ? x.read(0) : x.out.i64(x.instruction.getNearBranchTarget());
    }

    private static void loop(Operands x) {
        Emitter out = x.out;
        int code = x.instruction.getCode();
        int size = code == Code.LOOP_REL8_64_ECX || code == Code.LOOPE_REL8_64_ECX || code == Code.LOOPNE_REL8_64_ECX
                ? 4
                : 8;
        Instr count = out.op(Op.SUB, x.readSlot(Slot.RCX, size), 1);
        x.writeSlot(Slot.RCX, size, count);
        Instr again = out.op(Op.NE, count, 0);
        if (x.instruction.isLoopcc()) {
            again = out.op(Op.AND, again, x.flags.holds(x.instruction.getConditionCode()));
        }
        out.branch(again, x.instruction.getNearBranchTarget());
    }
}
