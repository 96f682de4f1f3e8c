package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;

/** What an instruction costs on a simple core that runs one at a time, with every access a hit. The figures are our own. */
final class CycleModel {
    private static final int ACCESS = 1;
    private static final int LOCKED = 18;

    private CycleModel() {}

    static int cyclesOf(Instruction instruction) {
        int work = switch (instruction.getMnemonic()) {
            case Mnemonic.MUL, Mnemonic.IMUL -> 3;
            case Mnemonic.ADDSS,
                    Mnemonic.ADDSD,
                    Mnemonic.ADDPS,
                    Mnemonic.ADDPD,
                    Mnemonic.SUBSS,
                    Mnemonic.SUBSD,
                    Mnemonic.SUBPS,
                    Mnemonic.SUBPD,
                    Mnemonic.MULSS,
                    Mnemonic.MULSD,
                    Mnemonic.MULPS,
                    Mnemonic.MULPD,
                    Mnemonic.FADD,
                    Mnemonic.FADDP,
                    Mnemonic.FSUB,
                    Mnemonic.FSUBP,
                    Mnemonic.FSUBR,
                    Mnemonic.FSUBRP,
                    Mnemonic.FMUL,
                    Mnemonic.FMULP -> 4;
            case Mnemonic.DIVSS,
                    Mnemonic.DIVSD,
                    Mnemonic.DIVPS,
                    Mnemonic.DIVPD,
                    Mnemonic.SQRTSS,
                    Mnemonic.SQRTSD,
                    Mnemonic.SQRTPS,
                    Mnemonic.SQRTPD,
                    Mnemonic.FDIV,
                    Mnemonic.FDIVP,
                    Mnemonic.FDIVR,
                    Mnemonic.FDIVRP,
                    Mnemonic.FSQRT -> 15;
            case Mnemonic.DIV, Mnemonic.IDIV, Mnemonic.MFENCE -> 25;
            case Mnemonic.SYSCALL,
                    Mnemonic.CPUID,
                    Mnemonic.FSIN,
                    Mnemonic.FCOS,
                    Mnemonic.FSINCOS,
                    Mnemonic.FPTAN,
                    Mnemonic.FPATAN,
                    Mnemonic.FYL2X,
                    Mnemonic.FYL2XP1,
                    Mnemonic.F2XM1 -> 100;
            default -> instruction.isStringInstruction() ? 20 : 1;
        };
        boolean accesses = instruction.isStackInstruction()
                || (instruction.hasOpKind(OpKind.MEMORY)
                        && instruction.getMnemonic() != Mnemonic.LEA
                        && instruction.getMnemonic() != Mnemonic.NOP);
        return work + (accesses ? ACCESS : 0) + (instruction.getLockPrefix() ? LOCKED : 0);
    }
}
