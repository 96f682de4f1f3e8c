package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A loop that serialization made over a row of work-items, and whether several of them can run in step. */
final class ItemLoop {
    private static final int MOST_INSTRUCTIONS = 4000;

    /** Up to this many instructions in the vector loop, more lanes pay for the registers that they take. */
    private static final int COMFORTABLE = 3200;

    private static final int SHORT_BODY = 64;

    final Loop loop;
    final Instr counter;
    final Shapes shapes;
    final List<Instr> all = new ArrayList<>();

    /** The blocks by whose end a work-item may have written something, and so can no longer start again. */
    private final Set<Block> committed = new HashSet<>();

    /** The blocks that decide whether a store or an external load happens. */
    private final Set<Block> guarding = new HashSet<>();

    private ItemLoop(Cfg cfg, Loop loop, Instr counter) {
        for (Block block : loop.blocks().reversed()) {
            boolean matters = guarding.contains(block)
                    || stores(block)
                    || block.body().stream().anyMatch(Intrinsics::isExternal);
            if (matters && cfg.predecessors(block).size() == 1) {
                guarding.add(cfg.predecessors(block).getFirst());
            }
        }
        this.loop = loop;
        this.counter = counter;
        shapes = new Shapes(loop, counter);
        List<Block> work = new ArrayList<>();
        for (Block block : loop.blocks()) {
            all.addAll(block.phis());
            all.addAll(block.body());
            if (stores(block)) {
                work.add(block);
            }
        }
        while (!work.isEmpty()) {
            Block block = work.removeLast();
            if (block != latch() && committed.add(block)) {
                work.addAll(block.successors());
            }
        }
    }

    /** Those of the counters' loops that the optimiser has left as they were made. */
    static List<ItemLoop> find(Function function, List<Instr> counters) {
        Cfg cfg = new Cfg(function);
        Set<Instr> wanted = new HashSet<>(counters);
        List<ItemLoop> found = new ArrayList<>();
        for (Loop loop : new Loops(cfg, new Dominators(cfg)).all()) {
            Block latch = loop.latches().getFirst();
            for (Instr counter : loop.header().phis()) {
                if (wanted.contains(counter)
                        && loop.latches().size() == 1
                        && counter.argCount() == 2
                        && counts(latch, counter)) {
                    found.add(new ItemLoop(cfg, loop, counter));
                }
            }
        }
        return found;
    }

    private static boolean counts(Block latch, Instr counter) {
        Instr branch = latch.terminator();
        return branch.op() == Op.BRANCH
                && branch.blocks().getFirst() == counter.block()
                && branch.arg(0).op() == Op.LT_S
                && branch.arg(0).arg(0) == counter.incoming(latch);
    }

    private static boolean stores(Block block) {
        return block.body().stream().anyMatch(instr -> instr.op() == Op.STORE);
    }

    Block latch() {
        return loop.latches().getFirst();
    }

    boolean mayPart(Block block) {
        return block != latch()
                && block.terminator().op() == Op.BRANCH
                && !shapes.isUniform(block.terminator().arg(0));
    }

    /** Whether the work-items may well agree at a block's branch, and can start again one by one if not. */
    private boolean canBetOn(Block block) {
        return !committed.contains(block)
                && !shapes.dependsOnData(block.terminator().arg(0));
    }

    boolean isWorthBettingOn(Block block) {
        return canBetOn(block)
                && guarding.contains(block)
                && shapes.changesRarely(block.terminator().arg(0));
    }

    /** Whether all but its branches could run in step. */
    boolean isPromising() {
        for (Instr instr : all) {
            if (Intrinsics.isRealCall(instr)
                    || instr.op() == Op.ATOMIC
                    || instr.op() == Op.FENCE
                    || instr.type() == Type.I64) {
                return false;
            }
        }
        for (Instr phi : loop.header().phis()) {
            if (phi != counter && !shapes.isUniform(phi)) {
                return false;
            }
        }
        return all.size() <= MOST_INSTRUCTIONS;
    }

    boolean canRunInStep() {
        for (Block block : loop.blocks()) {
            if (mayPart(block) && !canBetOn(block)) {
                return false;
            }
            for (Block successor : block == latch() ? List.<Block>of() : block.successors()) {
                if (!loop.contains(successor)
                        && (!successor.phis().isEmpty()
                                || successor.body().getFirst().op() != Op.TRAP)) {
                    return false;
                }
            }
        }
        return isPromising();
    }

    /** Enough work-items to fill two words with the cells that they access closest together. */
    int width() {
        int width = 2;
        int work = 0;
        for (Instr instr : all) {
            work += shapes.isVarying(instr) ? 1 : 0;
            if (Intrinsics.isLoadOrStore(instr) && !shapes.isVarying(instr.arg(0)) && shapes.stride(instr.arg(0)) > 0) {
                width = Math.max(width, Integer.highestOneBit(Long.BYTES / shapes.stride(instr.arg(0))));
            }
        }
        width = work <= SHORT_BODY ? Math.max(width, 4) : width;
        while (width > 2 && width * work > COMFORTABLE) {
            width /= 2;
        }
        return width;
    }
}
