package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.Register;
/** What the comparison with the real processor has to know of floating point. */
final class FloatCases {
    private FloatCases() {}

    /** Has the last word on a state, in which the memory operand already has its place. */
    static void prepare(Instruction instruction, State state, Dice dice) {
        if (Register.isMM(instruction.getOp0Register()) || Register.isMM(instruction.getOp1Register()) || instruction.getMnemonic() == Mnemonic.EMMS) {
            state.set(State.TAGS, 1, dice.below(256));
            state.set(State.STATUS_WORD, 2, dice.oneIn(4) ? dice.below(8) << 11 : 0);
        }
    }

    /** Makes our end of one instruction agree with the real one wherever it is near enough, or nothing is defined. */
    static void excuse(Instruction instruction, State start, State real, State ours) {}

    /** Whether an instruction never needs an excuse, so that it can stand in a sequence. */
    static boolean isExact(Instruction instruction) {
        return !instruction.isSaveRestoreInstruction();
    }
}
