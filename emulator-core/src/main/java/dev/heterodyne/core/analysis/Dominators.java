package dev.heterodyne.core.analysis;

import dev.heterodyne.core.ir.Block;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The dominator tree, by the algorithm of Lengauer and Tarjan. */
public final class Dominators {
    private final Cfg cfg;
    private final @Nullable Block[] idoms;
    private final List<List<Block>> children;
    private final List<Block> preorder;
    private final int[] entered;
    private final int[] subtreeSizes;
    private @Nullable List<List<Block>> frontiers;

    public Dominators(Cfg cfg) {
        this.cfg = cfg;
        int limit = cfg.parents.length;
        idoms = new Block[limit];
        int[] found = new Search(cfg).run();
        for (int i = 1; i < found.length; i++) {
            idoms[cfg.preorder.get(i).id()] = cfg.preorder.get(found[i]);
        }
        subtreeSizes = new int[limit];
        for (int i = found.length - 1; i >= 0; i--) {
            int size = ++subtreeSizes[cfg.preorder.get(i).id()];
            if (i > 0) {
                subtreeSizes[cfg.preorder.get(found[i]).id()] += size;
            }
        }
        children = new ArrayList<>(Collections.nCopies(limit, List.<Block>of()));
        entered = new int[limit];
        Arrays.fill(entered, -1);
        preorder = new ArrayList<>(cfg.preorder);
        int[] nextFree = new int[limit];
        for (Block block : cfg.reversePostorder()) {
            Block parent = idoms[block.id()];
            int number = 0;
            if (parent != null) {
                add(children, parent, block);
                number = nextFree[parent.id()];
                nextFree[parent.id()] += subtreeSizes[block.id()];
            }
            entered[block.id()] = number;
            nextFree[block.id()] = number + 1;
            preorder.set(number, block);
        }
    }

    private static void add(List<List<Block>> lists, Block key, Block value) {
        if (lists.get(key.id()).isEmpty()) {
            lists.set(key.id(), new ArrayList<>(2));
        }
        lists.get(key.id()).add(value);
    }

    /** The immediate dominator; null for the entry and for unreachable blocks. */
    public @Nullable Block idom(Block block) {
        return idoms[block.id()];
    }

    /** Whether every path to the second block passes the first. True of a reachable block and itself. */
    public boolean dominates(Block above, Block below) {
        int distance = entered[below.id()] - entered[above.id()];
        return distance >= 0 && distance < subtreeSizes[above.id()];
    }

    /** The blocks that it immediately dominates, in reverse postorder. */
    public List<Block> children(Block block) {
        return children.get(block.id());
    }

    /** The reachable blocks, each followed at once by all that it dominates. */
    public List<Block> preorder() {
        return preorder;
    }

    /** The blocks where its dominance ends. */
    public List<Block> frontier(Block block) {
        if (frontiers == null) {
            frontiers = findFrontiers();
        }
        return frontiers.get(block.id());
    }

    private List<List<Block>> findFrontiers() {
        List<List<Block>> found = new ArrayList<>(Collections.nCopies(idoms.length, List.<Block>of()));
        for (Block join : cfg.reversePostorder()) {
            for (Block predecessor : cfg.predecessors(join)) {
                for (Block runner = predecessor; runner != null && runner != idom(join); runner = idom(runner)) {
                    List<Block> frontier = found.get(runner.id());
                    if (!frontier.isEmpty() && frontier.getLast() == join) {
                        break;
                    }
                    add(found, runner, join);
                }
            }
        }
        return found;
    }

    /** Works on indices into the depth-first preorder. */
    private static final class Search {
        private final Cfg cfg;
        private final int[] semi;
        private final int[] ancestor;
        private final int[] label;
        private final int[] path;

        Search(Cfg cfg) {
            this.cfg = cfg;
            int count = cfg.preorder.size();
            semi = new int[count];
            ancestor = new int[count];
            label = new int[count];
            path = new int[count];
        }

        int[] run() {
            int count = semi.length;
            int[] numbers = new int[cfg.parents.length];
            for (int v = 0; v < count; v++) {
                numbers[cfg.preorder.get(v).id()] = v;
                semi[v] = v;
                label[v] = v;
                ancestor[v] = -1;
            }
            int[] idom = new int[count];
            // Buckets are linked lists that end in 0, since the entry is in none.
            int[] bucket = new int[count];
            int[] nextInBucket = new int[count];
            for (int w = count - 1; w > 0; w--) {
                for (Block predecessor : cfg.predecessors(cfg.preorder.get(w))) {
                    semi[w] = Math.min(semi[w], semi[lowestAbove(numbers[predecessor.id()])]);
                }
                nextInBucket[w] = bucket[semi[w]];
                bucket[semi[w]] = w;
                int parent = cfg.parents[w];
                ancestor[w] = parent;
                for (int v = bucket[parent]; v != 0; v = nextInBucket[v]) {
                    int u = lowestAbove(v);
                    idom[v] = semi[u] < semi[v] ? u : parent;
                }
                bucket[parent] = 0;
            }
            for (int w = 1; w < count; w++) {
                if (idom[w] != semi[w]) {
                    idom[w] = idom[idom[w]];
                }
            }
            return idom;
        }

        /** The node with the least semidominator on the linked path up from a node, which is then compressed. */
        private int lowestAbove(int v) {
            int depth = 0;
            for (int u = v; ancestor[u] >= 0 && ancestor[ancestor[u]] >= 0; u = ancestor[u]) {
                path[depth++] = u;
            }
            while (depth > 0) {
                int u = path[--depth];
                if (semi[label[ancestor[u]]] < semi[label[u]]) {
                    label[u] = label[ancestor[u]];
                }
                ancestor[u] = ancestor[ancestor[u]];
            }
            return label[v];
        }
    }
}
