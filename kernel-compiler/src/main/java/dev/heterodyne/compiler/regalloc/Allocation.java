package dev.heterodyne.compiler.regalloc;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where each value of a function lives, and the copies that stand in for its phis. It takes O(n log n) time.
 *
 * <p>A result may share a register with an operand, so a target that needs several instructions writes it last.
 */
public final class Allocation {
    private final List<Block> order;
    private final @Nullable Home[] homes;
    private final LinearScan scan;

    /** For each block, the copies on the edge to its first target and to its second. */
    private final @Nullable ParallelCopy[] edges;

    /** The function has no slots. An inline value that a phi reads must have no operands. */
    public Allocation(Function function, RegisterFile file) {
        var cfg = new Cfg(function);
        var intervals = new Intervals(cfg, file);
        order = cfg.reversePostorder();
        scan = new LinearScan(intervals, file);
        homes = new Home[function.instrLimit()];
        for (Interval interval : intervals.all()) {
            homes[interval.value.id()] = interval.home;
        }
        edges = new ParallelCopy[2 * function.blockLimit()];
        for (Block block : order) {
            for (Instr phi : block.phis()) {
                addCopies(phi, cfg);
            }
        }
    }

    private void addCopies(Instr phi, Cfg cfg) {
        List<Block> sources = phi.blocks();
        for (int i = 0; i < sources.size(); i++) {
            if (cfg.isReachable(sources.get(i))) {
                int edge = edge(sources.get(i), phi.block());
                ParallelCopy copy = edges[edge];
                if (copy == null) {
                    copy = new ParallelCopy();
                    edges[edge] = copy;
                }
                copy.add(home(phi), homes[phi.arg(i).id()], phi.arg(i));
            }
        }
    }

    private static int edge(Block from, Block to) {
        return 2 * from.id() + from.successors().indexOf(to);
    }

    /** The reachable blocks, in the order that suits the code best. */
    public List<Block> order() {
        return order;
    }

    /** The home of a value that is not inline. */
    public Home home(Instr value) {
        return Objects.requireNonNull(homes[value.id()]);
    }

    /** What to copy, in order, when control takes this edge and no other. */
    public List<Move> moves(Block from, Block to) {
        ParallelCopy copy = edges[edge(from, to)];
        return copy == null ? List.of() : copy.order();
    }

    /** The bank's registers from this number up are free for the target. */
    public int registersUsed(int bank) {
        return scan.registersUsed(bank);
    }

    /** The spill slots, in the order of their numbers. */
    public List<Home> spills() {
        return scan.spills();
    }
}
