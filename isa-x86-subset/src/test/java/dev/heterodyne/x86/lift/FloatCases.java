package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.CpuidFeature;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import dev.heterodyne.x86.fp.Exceptions;
import java.util.Arrays;

/** The states from which floating-point instructions are compared with the real processor. */
final class FloatCases {
    private static final int MASKS_SHIFT = 7;

    private FloatCases() {}

    static boolean isX87(Instruction instruction) {
        return instruction.getMnemonic() == Mnemonic.WAIT
                || Arrays.stream(instruction.getCpuidFeatures())
                        .anyMatch(feature -> feature == CpuidFeature.FPU
                                || feature == CpuidFeature.FPU287
                                || feature == CpuidFeature.FPU387);
    }

    /** Has the last word on a state, in which the memory operand already has its place. */
    static void prepare(Instruction instruction, State state, Dice dice) {
        // One unmasked exception changes how the whole program is lifted, so most programs get none.
        boolean unmasks = Math.floorMod(instruction.hashCode() + Comparison.SEED, 3) == 0;
        FloatValues values = new FloatValues(dice);
        boolean mmx = Register.isMM(instruction.getOp0Register())
                || Register.isMM(instruction.getOp1Register())
                || instruction.getMnemonic() == Mnemonic.EMMS;
        if (isX87(instruction) || instruction.isSaveRestoreInstruction()) {
            // What an unmasked exception leaves differs by maker, and a store that it withholds need not be checked.
            prepareX87(
                    state,
                    dice,
                    values,
                    unmasks
                            && FloatExcuses.ON_INTEL
                            && (!instruction.hasOpKind(OpKind.MEMORY) || state.placeOf(instruction, 0) >= 0));
        } else if (mmx) {
            state.set(State.TAGS, 1, dice.below(256));
            state.set(State.STATUS_WORD, 2, (dice.oneIn(4) ? dice.below(8) << 11 : 0) | someExceptions(dice));
            state.set(State.CONTROL_WORD, 2, 0x340 | masks(dice, unmasks));
        }
        state.set(State.MXCSR, 4, mxcsr(dice, unmasks));
        for (int i = 0; i < instruction.getOpCount(); i++) {
            prepareOperand(instruction, i, state, values);
        }
        int operand = instruction.hasOpKind(OpKind.MEMORY) ? state.placeOf(instruction, 0) : -1;
        if (operand >= 0 && !dice.oneIn(8)) {
            switch (instruction.getMnemonic()) {
                case Mnemonic.LDMXCSR -> state.set(operand, 4, mxcsr(dice, unmasks));
                case Mnemonic.FXRSTOR, Mnemonic.FXRSTOR64 -> state.set(operand + State.MXCSR, 4, mxcsr(dice, unmasks));
                default -> {}
            }
        }
    }

    /** For a sequence of instructions, whose operands may be anywhere. */
    static void prepareSequence(State state, Dice dice) {
        FloatValues values = new FloatValues(dice);
        prepareX87(state, dice, values, false);
        state.set(State.MXCSR, 4, mxcsr(dice, false));
        for (int half = 0; half < 32; half++) {
            int size = dice.among(4, 8);
            for (int at = 0; at < 8; at += size) {
                values.put(state, State.xmm(0) + 8 * half + at, size);
            }
        }
    }

    private static int someExceptions(Dice dice) {
        if (!dice.oneIn(6)) {
            return 0;
        }
        int some = dice.below(64);
        return some & dice.below(64);
    }

    private static int masks(Dice dice, boolean unmasks) {
        if (!unmasks || dice.oneIn(4)) {
            return Exceptions.ALL;
        }
        int some = dice.below(64);
        return some | dice.below(64);
    }

    /** Half are in the state that lets compiled code use the host's arithmetic. */
    private static int mxcsr(Dice dice, boolean unmasks) {
        int modes = dice.oneIn(2)
                ? Exceptions.INEXACT
                : dice.among(0, dice.below(4)) << 13
                        | dice.among(0, 0, 0, 0x40, 0x8000, 0x8040)
                        | dice.among(0, 0, Exceptions.INEXACT);
        return modes | masks(dice, unmasks) << MASKS_SHIFT | someExceptions(dice);
    }

    private static void prepareX87(State state, Dice dice, FloatValues values, boolean unmasks) {
        int top = dice.below(8);
        // By depth. Mostly all but the last are in use, which leaves room for a push.
        int occupied = dice.oneIn(6) ? dice.among(0, 0xff, dice.below(256)) : 0x7f;
        state.set(State.TAGS, 1, (occupied | occupied << 8) >> (8 - top));
        int control = 0x40 | masks(dice, unmasks) | dice.among(3, 3, 3, 2, 0) << 8 | dice.among(0, dice.below(4)) << 10;
        int raised = someExceptions(dice);
        state.set(State.CONTROL_WORD, 2, control);
        state.set(
                State.STATUS_WORD,
                2,
                top << 11 | (dice.below(1 << 16) & 0x4700) | raised | ((raised & ~control) != 0 ? 0x8080 : 0));
        for (int depth = 7; depth >= 0; depth--) {
            values.put(state, State.st(depth), 10);
        }
    }

    private static void prepareOperand(Instruction instruction, int operand, State state, FloatValues values) {
        boolean inMemory = instruction.getOpKind(operand) == OpKind.MEMORY;
        int register = instruction.getOpRegister(operand);
        int layout = instruction.getMemorySize();
        int element = MemorySize.getElementType(layout);
        if (Register.isST(register)) {
            values.put(state, state.placeOf(register), 10);
        } else if (inMemory && layout == MemorySize.BCD) {
            values.putDecimal(state, state.placeOf(instruction, operand));
        } else if ((inMemory || Register.isXMM(register))
                && (element == MemorySize.FLOAT32 || element == MemorySize.FLOAT64 || element == MemorySize.FLOAT80)) {
            int size = MemorySize.getSize(element);
            int place = state.placeOf(instruction, operand);
            // Each lane follows the first operand's, which is made anew, so that the two are related.
            for (int at = 0; at < State.sizeOf(instruction, operand) && place >= 0; at += size) {
                if (operand == 1 && Register.isXMM(instruction.getOp0Register())) {
                    values.put(state, state.placeOf(instruction, 0) + at, size);
                }
                values.put(state, place + at, size);
            }
        }
    }

    /** Makes our end of one instruction agree with the real one wherever it is near enough, or nothing is defined. */
    static void excuse(Instruction instruction, State start, State real, State ours) {
        new FloatExcuses(instruction, start, real, ours).apply();
    }

    /** Whether an instruction never needs an excuse, so that it can stand in a sequence. */
    static boolean isExact(Instruction instruction) {
        return (FloatExcuses.ON_INTEL || !isX87(instruction))
                && instruction.getMnemonic() != Mnemonic.STMXCSR
                && !instruction.isSaveRestoreInstruction()
                && !FloatExcuses.isApproximate(instruction)
                && !FloatExcuses.savesEnvironment(instruction);
    }
}
