package dev.heterodyne.core.analysis;

import dev.heterodyne.core.ir.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The forest of natural loops. A cycle with several ways in is no natural loop. */
public final class Loops {
    private final @Nullable Loop[] innermost;
    private final List<Loop> all = new ArrayList<>();
    private final List<Loop> roots = new ArrayList<>();
    private boolean reducible = true;

    public Loops(Cfg cfg, Dominators dominators) {
        innermost = new Loop[cfg.parents.length];
        List<Block> order = cfg.reversePostorder();
        for (int i = order.size() - 1; i >= 0; i--) {
            Block header = order.get(i);
            List<Block> latches = new ArrayList<>();
            for (Block predecessor : cfg.predecessors(header)) {
                if (dominators.dominates(header, predecessor)) {
                    latches.add(predecessor);
                } else if (cfg.position(predecessor) > i) {
                    reducible = false;
                }
            }
            if (!latches.isEmpty()) {
                all.add(discover(cfg, header, latches));
            }
        }
        Collections.reverse(all);
        number();
        for (Block block : order) {
            for (Loop loop = loopOf(block); loop != null; loop = loop.parent) {
                loop.blocks.add(block);
            }
        }
    }

    /** Walks back from the latches, stepping over the inner loops, which are already known. */
    private Loop discover(Cfg cfg, Block header, List<Block> latches) {
        Loop loop = new Loop(header, latches, innermost);
        innermost[header.id()] = loop;
        List<Block> work = new ArrayList<>(latches);
        while (!work.isEmpty()) {
            Block block = work.removeLast();
            Loop inner = innermost[block.id()];
            if (inner == null) {
                innermost[block.id()] = loop;
                work.addAll(cfg.predecessors(block));
                continue;
            }
            while (inner.parent != null) {
                inner = inner.parent;
            }
            if (inner != loop) {
                inner.parent = loop;
                loop.size += inner.size;
                work.addAll(cfg.predecessors(inner.header()));
            }
        }
        return loop;
    }

    private void number() {
        for (Loop loop : all) {
            Loop parent = loop.parent;
            List<Loop> siblings = parent == null ? roots : parent.children;
            if (!siblings.isEmpty()) {
                loop.number = siblings.getLast().number + siblings.getLast().size;
            } else if (parent != null) {
                loop.number = parent.number + 1;
            }
            loop.depth = parent == null ? 1 : parent.depth + 1;
            siblings.add(loop);
        }
    }

    /** Every loop, each before those inside it. */
    public List<Loop> all() {
        return all;
    }

    /** The outermost loops. */
    public List<Loop> roots() {
        return roots;
    }

    /** The innermost loop that holds the block. */
    public @Nullable Loop loopOf(Block block) {
        return innermost[block.id()];
    }

    /** The number of loops around the block. */
    public int depth(Block block) {
        Loop loop = loopOf(block);
        return loop == null ? 0 : loop.depth;
    }

    /** Whether every cycle is a natural loop. */
    public boolean isReducible() {
        return reducible;
    }
}
