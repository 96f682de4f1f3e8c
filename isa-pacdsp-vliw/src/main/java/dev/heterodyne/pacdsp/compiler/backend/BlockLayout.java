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
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
        Map<Optional<Loop>, List<Block>> members = new HashMap<>();
        for (Block block : reversePostorder(function)) {
            Loop loop = loops.loopOf(block);
            members.computeIfAbsent(Optional.ofNullable(loop), _ -> new ArrayList<>())
                    .add(block);
            if (loop != null && loop.header() == block) {
                members.computeIfAbsent(Optional.ofNullable(loop.parent()), _ -> new ArrayList<>())
                        .add(block);
            }
        }
        place(null, members);
        positions = new int[function.blockLimit()];
        for (int i = 0; i < order.size(); i++) {
            positions[order.get(i).id()] = i;
        }
    }

    /** Among a loop's members, the header of an inner loop stands for all of that. */
    private void place(@Nullable Loop loop, Map<Optional<Loop>, List<Block>> members) {
        for (Block block : members.getOrDefault(Optional.ofNullable(loop), List.of())) {
            if (loops.loopOf(block) == loop) {
                order.add(block);
            } else {
                place(loops.loopOf(block), members);
            }
        }
    }

    private static List<Block> reversePostorder(Function function) {
        List<Block> postorder = new ArrayList<>();
        BitSet seen = new BitSet();
        Deque<Block> path = new ArrayDeque<>(List.of(function.entry()));
        while (!path.isEmpty()) {
            Block next = null;
            for (Block successor : path.getFirst().successors()) {
                // A branch costs the same either way. The later arm falls into the join, so it is the larger.
                if (!seen.get(successor.id())
                        && (next == null
                                || successor.body().size() >= next.body().size())) {
                    next = successor;
                }
            }
            if (next == null) {
                postorder.add(path.removeFirst());
            } else {
                seen.set(next.id());
                path.addFirst(next);
            }
        }
        return postorder.reversed();
    }

    int position(Block block) {
        return positions[block.id()];
    }

    float frequency(Block block) {
        return (float) Math.pow(TRIPS, Math.min(loops.depth(block), DEEPEST));
    }
}
