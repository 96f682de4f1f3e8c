package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import dev.heterodyne.x86.cpu.Rflags;

/** What the manuals leave open about an integer instruction. */
final class Undefined {
    /** The arithmetic flags in the order of iced-x86's bits. */
    private static final int[] FLAGS = {Rflags.OF, Rflags.SF, Rflags.ZF, Rflags.AF, Rflags.CF, Rflags.PF};

    private Undefined() {}

    /** From iced-x86's numbering to that of RFLAGS. */
    static int asRflags(int bits) {
        int flags = 0;
        for (int i = 0; i < FLAGS.length; i++) {
            flags |= (bits >> i & 1) * FLAGS[i];
        }
        return flags;
    }

    static boolean isShift(Instruction instruction) {
        return isRotation(instruction)
                || isDoubleShift(instruction)
                || switch (instruction.getMnemonic()) {
                    case Mnemonic.SHL, Mnemonic.SAL, Mnemonic.SHR, Mnemonic.SAR -> true;
                    default -> false;
                };
    }

    static boolean isRotation(Instruction instruction) {
        return switch (instruction.getMnemonic()) {
            case Mnemonic.ROL, Mnemonic.ROR, Mnemonic.RCL, Mnemonic.RCR -> true;
            default -> false;
        };
    }

    private static boolean isDoubleShift(Instruction instruction) {
        return instruction.getMnemonic() == Mnemonic.SHLD || instruction.getMnemonic() == Mnemonic.SHRD;
    }

    /** A shift's count as the processor masks it, given what cl holds. */
    static int countOf(Instruction instruction, long cl) {
        int last = instruction.getOpCount() - 1;
        long count = instruction.getOpKind(last) == OpKind.REGISTER ? cl : instruction.getImmediate(last);
        return (int) count & (State.sizeOf(instruction, 0) == Long.BYTES ? 63 : 31);
    }

    /** In the form of RFLAGS. */
    static int flags(Instruction instruction, long cl) {
        if (!isShift(instruction)) {
            return asRflags(instruction.getRflagsUndefined());
        }
        int count = countOf(instruction, cl);
        int overflow = count > 1 ? Rflags.OF : 0;
        if (count == 0 || isRotation(instruction)) {
            return overflow;
        }
        boolean emptied = count >= Byte.SIZE * State.sizeOf(instruction, 0)
                && instruction.getMnemonic() != Mnemonic.SAR
                && !isDoubleShift(instruction);
        return isResult(instruction, cl) ? Rflags.ARITHMETIC : overflow | Rflags.AF | (emptied ? Rflags.CF : 0);
    }

    /** Whether the first operand gets no defined value. */
    static boolean isResult(Instruction instruction, long cl) {
        boolean tooFar =
                isDoubleShift(instruction) && countOf(instruction, cl) > Byte.SIZE * State.sizeOf(instruction, 0);
        return tooFar || instruction.getCode() == Code.BSWAP_R16;
    }

    static void excuse(Instruction instruction, State start, State real, State ours) {
        long cl = start.register(Register.CL);
        if (real.isComplete()) {
            ours.adoptBits(real, State.RFLAGS, flags(instruction, cl));
            if (isResult(instruction, cl)) {
                ours.adopt(real, start.placeOf(instruction, 0), Short.BYTES);
            }
        } else {
            excuseFault(instruction, real, ours);
        }
        boolean narrow = instruction.hasOpKind(OpKind.MEMORY_SEG_ESI) || instruction.hasOpKind(OpKind.MEMORY_ESEDI);
        boolean repeats = instruction.getRepePrefix() || instruction.getRepnePrefix();
        if (narrow && repeats && real.register(Register.ECX) == start.register(Register.ECX)) {
            // Without a single repetition, a processor may or may not have cleared the upper halves.
            for (int register : new int[] {Register.RCX, Register.RSI, Register.RDI}) {
                ours.adoptBits(real, real.placeOf(register), -1L << Integer.SIZE);
            }
        }
    }

    /** What processors leave of an instruction that has faulted, where we leave nothing. */
    static void excuseFault(Instruction instruction, State real, State ours) {
        if (instruction.isStringInstruction()) {
            // A processor may take back the flags of a repeated comparison, since it is going to set them again.
            ours.adoptBits(real, State.RFLAGS, asRflags(instruction.getRflagsModified()));
        } else if (instruction.getOp0Kind() == OpKind.MEMORY && Register.isMM(instruction.getOp1Register())) {
            // An MMX store may already have turned the x87's stack.
            ours.adopt(real, State.STATUS_WORD, 3);
            ours.adopt(real, State.st(0), State.st(8) - State.st(0));
        } else if (real.get(State.VECTOR) == State.PAGE_FAULT
                && State.sizeOf(instruction, 0) == 10
                && instruction.getOp0Kind() == OpKind.MEMORY) {
            // A processor may store the significand before it faults on the exponent.
            ours.adopt(real, State.placeOf(real.addressOf(instruction), 8), 8);
        }
    }
}
