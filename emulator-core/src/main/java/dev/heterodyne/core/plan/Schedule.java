package dev.heterodyne.core.plan;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order in which lanes that have parted ways run a function's blocks.
 *
 * <p>It is topological, and keeps together both the blocks of each loop and the blocks that each block dominates. So
 * control can skip all that a block dominates in one jump, and never meets a use whose definition was skipped.
 */
public final class Schedule {
    private final Cfg cfg;
    private final Loops loops;
    private final List<Block> order = new ArrayList<>();
    private final int[] positions;

    /** The function is in {@link LoopForm}. */
    Schedule(Function function) {
        cfg = new Cfg(function);
        Dominators dominators = new Dominators(cfg);
        loops = new Loops(cfg, dominators);
        positions = new int[function.blockLimit()];
        List<List<Block>> inside = new ArrayList<>();
        List<List<Block>> after = new ArrayList<>();
        for (int i = 0; i < positions.length; i++) {
            inside.add(new ArrayList<>(2));
            after.add(new ArrayList<>(0));
        }
        Block end = null;
        for (Block block : cfg.reversePostorder()) {
            Block parent = dominators.idom(block);
            if (block.successors().isEmpty()) {
                end = block;
            } else if (parent != null) {
                Loop left = outermostLeft(parent, block);
                (left == null
                                ? inside.get(parent.id())
                                : after.get(left.header().id()))
                        .add(block);
            }
        }
        Deque<Block> stack = new ArrayDeque<>(List.of(function.entry()));
        while (!stack.isEmpty()) {
            Block block = stack.pop();
            place(block);
            for (Block child : after.get(block.id()).reversed()) {
                stack.push(child);
            }
            for (Block child : inside.get(block.id()).reversed()) {
                stack.push(child);
            }
        }
        if (end != null) {
            place(end);
        }
    }

    private void place(Block block) {
        positions[block.id()] = order.size();
        order.add(block);
    }

    private @Nullable Loop outermostLeft(Block from, Block to) {
        Loop left = null;
        for (Loop loop = loops.loopOf(from); loop != null && !loop.contains(to); loop = loop.parent()) {
            left = loop;
        }
        return left;
    }

    Cfg cfg() {
        return cfg;
    }

    public Loops loops() {
        return loops;
    }

    public List<Block> order() {
        return order;
    }

    public int position(Block block) {
        return positions[block.id()];
    }

    public boolean isLatch(Block block) {
        return block.successors().size() == 1 && position(block.successors().getFirst()) <= position(block);
    }
}
