package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** The order of a function's blocks in memory: each after its dominators, and each loop in one piece. */
final class BlockLayout {
    private static final int TRIPS = 8;
    private static final int DEEPEST = 8;

    final List<Block> order = new ArrayList<>();
    final Loops loops;
    private final int[] positions;

    BlockLayout(Function function) {
        Cfg cfg = new Cfg(function);
        loops = new Loops(cfg, new Dominators(cfg));
        BitSet seen = new BitSet();
        Deque<Block> path = new ArrayDeque<>(List.of(function.entry()));
        while (!path.isEmpty()) {
            Block next = null;
            for (Block successor : path.getFirst().successors()) {
                if (!seen.get(successor.id()) && (next == null || goesAfter(successor, next))) {
                    next = successor;
                }
            }
            if (next == null) {
                order.add(path.removeFirst());
            } else {
                seen.set(next.id());
                path.addFirst(next);
            }
        }
        Collections.reverse(order);
        positions = new int[function.blockLimit()];
        for (int i = 0; i < order.size(); i++) {
            positions[order.get(i).id()] = i;
        }
    }

    /** A branch costs the same whether it is taken or not. The later arm falls into the join, so it is the larger. */
    private boolean goesAfter(Block block, Block other) {
        int deeper = loops.depth(other) - (isHeader(other) ? 1 : 0) - loops.depth(block) + (isHeader(block) ? 1 : 0);
        return deeper != 0 ? deeper > 0 : block.body().size() > other.body().size();
    }

    private boolean isHeader(Block block) {
        Loop loop = loops.loopOf(block);
        return loop != null && loop.header() == block;
    }

    int position(Block block) {
        return positions[block.id()];
    }

    float frequency(Block block) {
        return (float) Math.pow(TRIPS, Math.min(loops.depth(block), DEEPEST));
    }
}
