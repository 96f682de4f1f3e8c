package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Function;

/** The passes that every function benefits from, in order. */
public final class Optimizer {
    private Optimizer() {}

    /** Leaves the function without slots or unreachable blocks, and with its blocks in reverse postorder. */
    public static void run(Function function) {
        PromoteSlots.run(function);
        RemoveUnreachable.run(function);
        RemoveDeadCode.run(function);
    }
}
