package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.RegisterFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What a caller has to know of a function. No register is saved by convention: callees are compiled first, and a caller
 * keeps its values out of the registers that they really change.
 *
 * @param clobbers by {@link Register#index}
 * @param bounded false if it may recurse. The caller then moves the stack pointers past its own frame
 */
public record Callee(BitSet clobbers, long stackBytes, boolean bounded) {
    /** The first cluster's registers for the words of arguments and results. The banks alternate. */
    static final List<Register> WORDS = words(12);

    public static final int MOST_ARGUMENT_WORDS = WORDS.size();

    private static List<Register> words(int count) {
        List<Register> registers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            registers.add(new Register(RegisterFile.D, i % 2 * Register.BANK_SIZE + i / 2));
        }
        return List.copyOf(registers);
    }

    /** For a function that is not compiled yet, because the call is part of a recursion. */
    static Callee unknown() {
        BitSet all = new BitSet();
        all.set(0, Register.COUNT);
        return new Callee(all, 0, false);
    }
}
