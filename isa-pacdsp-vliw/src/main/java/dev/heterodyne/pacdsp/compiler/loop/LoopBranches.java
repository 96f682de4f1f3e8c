package dev.heterodyne.pacdsp.compiler.loop;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;

/** Gives innermost counted loops the loop branch, which needs no comparison and no predicate. */
public final class LoopBranches {
    private LoopBranches() {}

    public static void run(Function function) {
        Cfg cfg = new Cfg(function);
        for (Loop loop : new Loops(cfg, new Dominators(cfg)).all()) {
            CountedLoop counted = loop.children().isEmpty() && !calls(loop) ? CountedLoop.of(loop) : null;
            if (counted != null) {
                Instr counter = Intrinsics.counter(new Builder(function, counted.preheader), counted.trips(function));
                Instr branch = counted.latch.terminator();
                branch.setArg(0, counter);
                branch.setBlocks(
                        loop.header(), branch.blocks().get(1 - branch.blocks().indexOf(loop.header())));
            }
        }
    }

    /** The counter cannot be spilled, and a callee might change every register. */
    static boolean calls(Loop loop) {
        for (Block block : loop.blocks()) {
            for (Instr instr : block.body()) {
                if (Intrinsics.isRealCall(instr)) {
                    return true;
                }
            }
        }
        return false;
    }
}
