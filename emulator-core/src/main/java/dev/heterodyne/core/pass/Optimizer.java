package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Function;

/** The passes that every function benefits from, in order. */
public final class Optimizer {
    /** A round seldom opens anything for the next after the third; the limit keeps odd code from taking long. */
    private static final int MAX_ROUNDS = 6;

    private Optimizer() {}

    /** Leaves the function without slots or unreachable blocks, and with its blocks in reverse postorder. */
    public static void run(Function function) {
        if (function.keepsFaults()) {
            tidy(function);
            return;
        }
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

    /**
     * Readies unoptimised code for checking. Variables become values only where the source never takes their address,
     * since a pointer to one may outlive it.
     */
    public static void runKeepingFaults(Function function) {
        function.keepFaults();
        tidy(function);
        PromoteVariables.run(function);
        tidy(function);
    }

    /** Control flow stays as it is, since a branch that does nothing may still test an uninitialized value. */
    private static void tidy(Function function) {
        PromoteSlots.run(function);
        RemoveUnreachable.run(function);
        Simplify.run(function);
        RemoveTrivialPhis.run(function);
        RemoveDeadCode.run(function);
    }
}
