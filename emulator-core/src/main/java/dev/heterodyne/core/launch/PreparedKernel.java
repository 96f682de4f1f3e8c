package dev.heterodyne.core.launch;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.memory.Region;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A kernel that is ready to run. It has no slots and no unreachable blocks, and calls only functions that compute on
 * their parameters and call nothing. Threads share it: transform a copy, never the function itself.
 */
public final class PreparedKernel {
    private final Function function;
    private final Tool.@Nullable Watcher watcher;
    private final Layout layout;
    private final Extents extents;
    private final boolean barriers;
    private final boolean turns;
    private final boolean loops;
    private final int size;
    private final boolean keepsGroups;

    public PreparedKernel(Function function, Map<Variable, Region> globals) {
        this(function, globals, null, false);
    }

    public PreparedKernel(
            Function function, Map<Variable, Region> globals, Tool.@Nullable Watcher watcher, boolean keepsGroups) {
        this.watcher = watcher;
        this.keepsGroups = keepsGroups;
        this.function = function;
        layout = new Layout(function, globals);
        extents = Extents.of(function, layout);
        size = function.size();
        Cfg cfg = new Cfg(function);
        boolean sawBarrier = false;
        boolean sawTurn = false;
        boolean sawLoop = false;
        for (Block block : function.blocks()) {
            for (Instr instr : block.body()) {
                sawBarrier |= instr.op() == Op.BARRIER;
                sawTurn |= instr.op() == Op.BARRIER && instr.immediate() == Builder.TURN;
            }
            for (Block successor : block.successors()) {
                sawLoop |= cfg.position(successor) <= cfg.position(block);
            }
        }
        barriers = sawBarrier;
        turns = sawTurn;
        loops = sawLoop;
    }

    public Function function() {
        return function;
    }

    /** Null unless a tool has put probes into it. */
    public Tool.@Nullable Watcher watcher() {
        return watcher;
    }

    public Layout layout() {
        return layout;
    }

    public Extents extents() {
        return extents;
    }

    /** Whether it has to run in the groups that the program asked for, even if it cannot tell. */
    public boolean keepsGroups() {
        return keepsGroups;
    }

    public boolean hasBarriers() {
        return barriers;
    }

    /** Whether its work-items give up turns, because they may be waiting for others. */
    public boolean takesTurns() {
        return turns;
    }

    public boolean hasLoops() {
        return loops;
    }

    /** The number of its instructions. */
    public int size() {
        return size;
    }
}
