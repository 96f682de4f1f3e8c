package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.RflagsBits;
import dev.heterodyne.core.cpu.PageFault;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks ahead to learn which arithmetic flags may be read before they are set again. When unsure, it says that they may. */
final class FlagLiveness {
    /** In iced-x86's numbering. */
    static final int ALL =
            RflagsBits.OF | RflagsBits.SF | RflagsBits.ZF | RflagsBits.AF | RflagsBits.CF | RflagsBits.PF;

    private static final int MOST_INSTRUCTIONS = 40;

    private final Decoding decoding;
    private @Nullable Map<Long, Integer> known;
    private int budget;

    FlagLiveness(Decoding decoding) {
        this.decoding = decoding;
    }

    int at(long pc) {
        if (known == null) {
            known = new HashMap<>();
        }
        budget = MOST_INSTRUCTIONS;
        return search(pc, known);
    }

    private int search(long pc, Map<Long, Integer> answers) {
        Integer answer = answers.get(pc);
        if (answer != null) {
            return answer;
        }
        if (budget-- <= 0) {
            return ALL;
        }
        int live;
        try {
            Instruction instruction = decoding.at(pc);
            int kept = ALL & ~surelyWritten(instruction);
            live = (instruction.getRflagsRead() & ALL) | (kept == 0 ? 0 : kept & after(instruction, answers));
        } catch (PageFault e) {
            live = ALL;
        }
        answers.put(pc, live);
        return live;
    }

    private int after(Instruction instruction, Map<Long, Integer> answers) {
        return switch (instruction.getFlowControl()) {
            case FlowControl.NEXT -> search(instruction.getNextIP(), answers);
            case FlowControl.UNCONDITIONAL_BRANCH, FlowControl.CALL ->
                instruction.getOp0Kind() == OpKind.NEAR_BRANCH64
                        ? search(instruction.getNearBranchTarget(), answers)
                        : ALL;
            case FlowControl.CONDITIONAL_BRANCH ->
                search(instruction.getNextIP(), answers) | search(instruction.getNearBranchTarget(), answers);
            default -> ALL;
        };
    }

    /** A count of zero changes no flag. A system call gives the flags back as they were. */
    private static int surelyWritten(Instruction instruction) {
        boolean counted = switch (instruction.getMnemonic()) {
            case Mnemonic.SHL,
                    Mnemonic.SAL,
                    Mnemonic.SHR,
                    Mnemonic.SAR,
                    Mnemonic.ROL,
                    Mnemonic.ROR,
                    Mnemonic.RCL,
                    Mnemonic.RCR,
                    Mnemonic.SHLD,
                    Mnemonic.SHRD -> instruction.getOpKind(instruction.getOpCount() - 1) == OpKind.REGISTER;
            case Mnemonic.SYSCALL -> true;
            default -> instruction.isStringInstruction();
        };
        return counted ? 0 : instruction.getRflagsModified();
    }
}
