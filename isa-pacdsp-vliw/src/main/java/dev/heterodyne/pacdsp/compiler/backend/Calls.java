package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.compiler.narrow.Halves;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Register;
import java.util.ArrayList;
import java.util.List;

/** Passes arguments and results, which travel as words in the first cluster. */
final class Calls {
    private Calls() {}

    static void moveHalf(Code code, Reg to, Instr whole, int half) {
        if (Halves.calls(whole, Halves.JOIN)) {
            code.move(to, whole.arg(half));
        } else if (whole.isConstant()) {
            code.emit(Opcode.MOVI, to.side, to, (int) (whole.immediate() >> (half * Integer.SIZE)));
        } else {
            code.add(MachineOp.copy(to, code.half(whole, half)));
        }
    }

    /** Puts values in the registers of the convention, and returns those. */
    static List<Reg> send(Code code, Instr... values) {
        List<Reg> words = new ArrayList<>();
        for (Instr value : values) {
            switch (value.type()) {
                case I64 -> {
                    moveHalf(code, nextWord(code, words), value, 0);
                    moveHalf(code, nextWord(code, words), value, 1);
                }
                case I1 ->
                    code.emit(
                            Opcode.SEL,
                            Side.FIRST,
                            nextWord(code, words),
                            code.predicate(value, false),
                            Register.NONE,
                            1);
                default -> code.move(nextWord(code, words), value);
            }
        }
        return words;
    }

    /** Takes values out of the registers of the convention, and returns those. */
    static List<Reg> receive(Code code, List<Instr> values) {
        List<Reg> words = new ArrayList<>();
        for (Instr value : values) {
            switch (value.type()) {
                case VOID -> {}
                case I64 -> {
                    code.add(MachineOp.copy(code.half(value, 0), nextWord(code, words)));
                    code.add(MachineOp.copy(code.half(value, 1), nextWord(code, words)));
                }
                case I1 ->
                    code.emit(
                            Opcode.SEQ,
                            Side.FIRST,
                            Register.NONE,
                            code.predicate(value, false),
                            code.predicate(value, true),
                            nextWord(code, words),
                            0);
                default -> code.add(MachineOp.copy(code.home(value, Side.FIRST), nextWord(code, words)));
            }
        }
        return words;
    }

    private static Reg nextWord(Code code, List<Reg> words) {
        words.add(code.function.physical(Side.FIRST, Callee.WORDS.get(words.size())));
        return words.getLast();
    }
}
