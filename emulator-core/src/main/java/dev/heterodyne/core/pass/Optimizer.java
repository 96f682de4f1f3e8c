package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Function;

/** The passes that every function benefits from, in order. */
public final class Optimizer {
    /** A round seldom opens anything for the next after the third; the limit keeps odd code from taking long. */
    private static final int MAX_ROUNDS = 6;

    private Optimizer() {}

    /** Leaves the function without slots or unreachable blocks, and with its blocks in reverse postorder. */
    public static void run(Function function) {
        PromoteSlots.run(function);
        SimplifyControlFlow.run(function);
        boolean changed = true;
        for (int round = 0; changed && round < MAX_ROUNDS; round++) {
            Simplify.run(function);
            changed = RemoveTrivialPhis.run(function);
            // The passes that follow count uses and look for empty blocks, so dead code goes first.
            RemoveDeadCode.run(function);
            changed |= SimplifyControlFlow.run(function);
            changed |= PromoteVariables.run(function) || Retype.run(function);
        }
        if (changed) {
            Simplify.run(function);
            RemoveDeadCode.run(function);
        }
    }
}
