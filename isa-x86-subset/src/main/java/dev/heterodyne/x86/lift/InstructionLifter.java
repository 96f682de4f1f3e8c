package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.cpu.InstructionSet;
import dev.heterodyne.x86.cpu.Trap;

/** Hands each instruction to its family. */
final class InstructionLifter implements InstructionSet.Lifter {
    private final Decoding decoding;
    private final FlagLiveness liveness;

    InstructionLifter(InstructionSet.CodeSource code) {
        decoding = new Decoding(code);
        liveness = new FlagLiveness(decoding);
    }

    @Override
    public long lift(Emitter out, long pc) {
        Instruction instruction = decoding.at(pc);
        Operands x = new Operands(out, instruction, liveness);
        if (!Features.include(instruction) || !liftFamily(x)) {
            throw new Trap(instruction.isPrivileged() ? Trap.Cause.GENERAL_PROTECTION : Trap.Cause.INVALID_OPCODE);
        }
        if (out.isCounting()) {
            out.retire(CycleModel.cyclesOf(instruction));
        }
        return instruction.getNextIP();
    }

    /** A family emits nothing for an instruction that it declines. */
    private static boolean liftFamily(Operands x) {
        return (!x.isGeneral() && liftVector(new Vectors(x)))
                || Moves.lift(x)
                || Branches.lift(x)
                || Alu.lift(x)
                || Shifts.lift(x)
                || Products.lift(x)
                || Bits.lift(x)
                || Strings.lift(x)
                || SystemInstructions.lift(x)
                || FloatControl.lift(x)
                || X87Instructions.lift(x)
                || SseConversions.lift(new Vectors(x));
    }

    private static boolean liftVector(Vectors v) {
        return VectorMoves.lift(v) || PackedIntegers.lift(v) || Shuffles.lift(v) || SseArithmetic.lift(v);
    }

    @Override
    public boolean needsScratch(long pc) {
        return liveness.at(pc) != 0;
    }
}
