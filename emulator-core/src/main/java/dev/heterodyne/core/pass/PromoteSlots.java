package dev.heterodyne.core.pass;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns slots into SSA values, with a phi only where a slot is live. Unreachable blocks are dropped first. */
public final class PromoteSlots {
    private final Function function;
    private final Cfg cfg;
    private final Dominators dominators;

    /** The phis made here have consecutive ids from this one. */
    private final int firstPhi;

    private final List<Integer> phiSlots = new ArrayList<>();

    // For each block, one more than the last slot of which the fact was true. This saves clearing them.
    private final int[] writes;
    private final int[] liveIn;
    private final int[] visited;

    private PromoteSlots(Function function) {
        this.function = function;
        cfg = RemoveUnreachable.run(function);
        dominators = new Dominators(cfg);
        firstPhi = function.instrLimit();
        writes = new int[function.blockLimit()];
        liveIn = new int[function.blockLimit()];
        visited = new int[function.blockLimit()];
    }

    public static void run(Function function) {
        if (!function.slots().isEmpty()) {
            PromoteSlots pass = new PromoteSlots(function);
            pass.placePhis();
            pass.rename();
            function.slots().clear();
        }
    }

    private void placePhis() {
        int slots = function.slots().size();
        List<List<Block>> writers = new ArrayList<>(slots);
        List<List<Block>> earlyReaders = new ArrayList<>(slots);
        for (int slot = 0; slot < slots; slot++) {
            writers.add(new ArrayList<>());
            earlyReaders.add(new ArrayList<>());
        }
        for (Block block : function.blocks()) {
            for (Instr instr : block.body()) {
                if (instr.op() == Op.GET || instr.op() == Op.SET) {
                    List<Block> written = writers.get((int) instr.immediate());
                    List<Block> list = instr.op() == Op.SET ? written : earlyReaders.get((int) instr.immediate());
                    if (!endsWith(written, block) && !endsWith(list, block)) {
                        list.add(block);
                    }
                }
            }
        }
        for (int slot = 0; slot < slots; slot++) {
            if (!earlyReaders.get(slot).isEmpty()) {
                markLive(slot + 1, writers.get(slot), earlyReaders.get(slot));
                placePhis(slot, writers.get(slot));
            }
        }
    }

    private static boolean endsWith(List<Block> blocks, Block block) {
        return !blocks.isEmpty() && blocks.getLast() == block;
    }

    private void markLive(int mark, List<Block> writers, List<Block> work) {
        for (Block block : writers) {
            writes[block.id()] = mark;
        }
        for (Block block : work) {
            liveIn[block.id()] = mark;
        }
        while (!work.isEmpty()) {
            for (Block predecessor : cfg.predecessors(work.removeLast())) {
                if (writes[predecessor.id()] != mark && liveIn[predecessor.id()] != mark) {
                    liveIn[predecessor.id()] = mark;
                    work.add(predecessor);
                }
            }
        }
    }

    private void placePhis(int slot, List<Block> work) {
        int mark = slot + 1;
        while (!work.isEmpty()) {
            for (Block join : dominators.frontier(work.removeLast())) {
                if (visited[join.id()] != mark && liveIn[join.id()] == mark) {
                    visited[join.id()] = mark;
                    join.append(function.create(Op.PHI, function.slots().get(slot), 0, null, Location.UNKNOWN));
                    phiSlots.add(slot);
                    work.add(join);
                }
            }
        }
    }

    /** A value that a slot holds in the blocks that one block dominates. */
    private record Binding(
            Instr value, Block block, @Nullable Binding hidden) {}

    private void rename() {
        @Nullable Binding[] bindings = new Binding[function.slots().size()];
        for (Block block : dominators.preorder()) {
            for (Instr phi : block.phis()) {
                if (phi.id() >= firstPhi) {
                    bind(bindings, phiSlots.get(phi.id() - firstPhi), phi, block);
                }
            }
            for (Instr instr : block.takeBody()) {
                if (instr.op() == Op.GET) {
                    instr.replaceWith(valueOf(bindings, (int) instr.immediate(), block));
                } else if (instr.op() == Op.SET) {
                    bind(bindings, (int) instr.immediate(), instr.arg(0), block);
                } else {
                    block.append(instr);
                }
            }
            for (Block successor : block.successors()) {
                for (Instr phi : successor.phis()) {
                    if (phi.id() >= firstPhi) {
                        phi.addIncoming(block, valueOf(bindings, phiSlots.get(phi.id() - firstPhi), block));
                    }
                }
            }
        }
    }

    private static void bind(@Nullable Binding[] bindings, int slot, Instr value, Block block) {
        bindings[slot] = new Binding(value, block, bindings[slot]);
    }

    private Instr valueOf(@Nullable Binding[] bindings, int slot, Block block) {
        Binding binding = bindings[slot];
        while (binding != null && !dominators.dominates(binding.block(), block)) {
            binding = binding.hidden();
        }
        bindings[slot] = binding;
        return binding == null ? function.constant(function.slots().get(slot), 0) : binding.value();
    }
}
