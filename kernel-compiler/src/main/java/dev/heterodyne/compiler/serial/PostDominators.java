package dev.heterodyne.compiler.serial;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the ways from a block to the function's return meet again. Ways that end in a trap do not count. */
final class PostDominators {
    private static final int UNKNOWN = -1;
    private static final int EXIT = 0;

    /** Breadth first from the returns, so a block comes after all that post-dominate it. Rank 0 is the common exit. */
    private final List<Block> order = new ArrayList<>();

    private final int[] ranks;
    private final int[] parents;

    PostDominators(Cfg cfg) {
        ranks = new int[cfg.function().blockLimit()];
        Arrays.fill(ranks, UNKNOWN);
        parents = new int[ranks.length + 1];
        for (Block block : cfg.reversePostorder()) {
            if (block.terminator().op() == Op.RETURN) {
                reach(block, EXIT);
            }
        }
        for (int i = 0; i < order.size(); i++) {
            for (Block predecessor : cfg.predecessors(order.get(i))) {
                reach(predecessor, i + 1);
            }
        }
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Block block : order) {
                changed |= refine(block);
            }
        }
    }

    private void reach(Block block, int parent) {
        if (ranks[block.id()] == UNKNOWN) {
            order.add(block);
            ranks[block.id()] = order.size();
            parents[order.size()] = parent;
        }
    }

    private boolean refine(Block block) {
        int rank = ranks[block.id()];
        int before = parents[rank];
        for (Block successor : block.successors()) {
            int other = ranks[successor.id()];
            int meeting = parents[rank];
            while (other != UNKNOWN && other != meeting) {
                if (other > meeting) {
                    other = parents[other];
                } else {
                    meeting = parents[meeting];
                }
            }
            parents[rank] = meeting;
        }
        return parents[rank] != before;
    }

    /** Null if they meet only by returning, or never return. */
    @Nullable
    Block meetingAfter(Block block) {
        int rank = ranks[block.id()];
        return rank == UNKNOWN || parents[rank] == EXIT ? null : order.get(parents[rank] - 1);
    }
}
