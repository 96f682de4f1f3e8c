package dev.heterodyne.ncube.codegen;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import java.util.LinkedHashSet;
import java.util.Set;

/** Which of a function's values can become part of the instruction that uses them. */
final class Folding {
    /** How deep conditions are joined by jumps. It bounds the recursion. */
    static final int DEEPEST_CONDITION = 6;

    private final int[] uses;
    /** Two instructions have the same epoch if they are in one block, and nothing between them changes memory. */
    private final int[] epochs;

    Folding(Function function) {
        uses = new int[function.instrLimit()];
        epochs = new int[uses.length];
        int epoch = 0;
        for (Block block : function.blocks()) {
            epoch++;
            block.phis().forEach(this::countOperands);
            for (Instr instr : block.body()) {
                countOperands(instr);
                epochs[instr.id()] = epoch;
                epoch += changesMemory(instr) ? 1 : 0;
            }
        }
    }

    static boolean changesMemory(Instr instr) {
        return instr.op() == Op.STORE || (instr.op() == Op.CALL && !Markers.isMarker(instr));
    }

    private void countOperands(Instr instr) {
        for (int i = 0; i < instr.argCount(); i++) {
            uses[instr.arg(i).id()]++;
        }
    }

    boolean isUsedOnce(Instr value) {
        return uses[value.id()] == 1;
    }

    /** Whether a value has one use, and would be the same if it were computed as late as some instruction. */
    boolean movesTo(Instr value, Instr user) {
        return isUsedOnce(value) && epochs[value.id()] == epochs[user.id()];
    }

    boolean isLoadFor(Instr value, Instr user) {
        return value.op() == Op.LOAD && value.cell().bytes() >= Integer.BYTES && movesTo(value, user);
    }

    /**
     * The constant steps of loop variables that a block takes, and that can wait until its end. The old value and the new
     * can then share a register, since an access near the new one is made from the old.
     */
    Set<Instr> lateSteps(Block block) {
        Set<Instr> steps = new LinkedHashSet<>();
        for (Block successor : block.successors()) {
            for (Instr phi : successor.phis()) {
                Instr next = phi.incoming(block);
                if (next.op() == Op.ADD && next.block() == block && next.arg(0) == phi && !isIn(next.arg(1), block)) {
                    steps.add(next);
                }
            }
        }
        for (Instr instr : block.body()) {
            Instr end = block.terminator();
            boolean isExitTest = instr.op().isComparison() && end.op() == Op.BRANCH && end.arg(0) == instr;
            for (int i = 0; i < instr.argCount() && !steps.isEmpty(); i++) {
                Instr arg = instr.arg(i);
                boolean isOffset = i == 0
                        && instr.op().accessesMemory()
                        && arg.op() == Op.ADD
                        && arg.arg(1).isConstant();
                if (isExitTest ? !isUsedOnce(instr) : !isOffset) {
                    steps.remove(arg);
                }
            }
        }
        return steps;
    }

    private static boolean isIn(Instr value, Block block) {
        return value.hasBlock() && value.block() == block;
    }
}
