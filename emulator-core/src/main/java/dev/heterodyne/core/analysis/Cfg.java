package dev.heterodyne.core.analysis;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The control-flow graph of the blocks that can be reached from a function's entry. */
public final class Cfg {
    private final Function function;
    private final List<List<Block>> predecessors;
    private final List<Block> reversePostorder;
    private final int[] positions;

    /** The depth-first tree, which {@link Dominators} starts from. Parents are indices into the preorder. */
    final List<Block> preorder = new ArrayList<>();

    final int[] parents;

    public Cfg(Function function) {
        this.function = function;
        int limit = function.blockLimit();
        parents = new int[limit];
        reversePostorder = postorder();
        Collections.reverse(reversePostorder);
        positions = new int[limit];
        Arrays.fill(positions, -1);
        predecessors = new ArrayList<>(Collections.nCopies(limit, List.<Block>of()));
        for (int i = 0; i < reversePostorder.size(); i++) {
            int id = reversePostorder.get(i).id();
            positions[id] = i;
            predecessors.set(id, new ArrayList<>(2));
        }
        for (Block block : reversePostorder) {
            for (Block successor : block.successors()) {
                predecessors.get(successor.id()).add(block);
            }
        }
    }

    private List<Block> postorder() {
        List<Block> postorder = new ArrayList<>();
        boolean[] seen = new boolean[parents.length];
        int[] edgesTaken = new int[parents.length];
        preorder.add(function.entry());
        seen[function.entry().id()] = true;
        parents[0] = -1;
        for (int current = 0; current >= 0; ) {
            List<Block> successors = preorder.get(current).successors();
            if (edgesTaken[current] == successors.size()) {
                postorder.add(preorder.get(current));
                current = parents[current];
                continue;
            }
            // Last edge first, so that the reverse order has a branch's first target first.
            Block next = successors.get(successors.size() - ++edgesTaken[current]);
            if (!seen[next.id()]) {
                seen[next.id()] = true;
                parents[preorder.size()] = current;
                current = preorder.size();
                preorder.add(next);
            }
        }
        return postorder;
    }

    public Function function() {
        return function;
    }

    /** Its reachable predecessors, in reverse postorder. */
    public List<Block> predecessors(Block block) {
        return predecessors.get(block.id());
    }

    public List<Block> reversePostorder() {
        return reversePostorder;
    }

    /** The block's index in the reverse postorder, or -1 if it cannot be reached. */
    public int position(Block block) {
        return positions[block.id()];
    }

    public boolean isReachable(Block block) {
        return positions[block.id()] >= 0;
    }
}
