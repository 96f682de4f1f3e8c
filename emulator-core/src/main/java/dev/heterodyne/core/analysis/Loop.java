package dev.heterodyne.core.analysis;

import dev.heterodyne.core.ir.Block;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A natural loop: a header, and the blocks that it dominates and that lead back to it. */
public final class Loop {
    private final Block header;
    private final List<Block> latches;
    private final @Nullable Loop[] innermost;
    final List<Block> blocks = new ArrayList<>();
    final List<Loop> children = new ArrayList<>();

    @Nullable
    Loop parent;

    int depth;

    /** Loops are numbered so that this one and those inside it are {@code size} numbers from {@code number}. */
    int number;

    int size = 1;

    Loop(Block header, List<Block> latches, @Nullable Loop[] innermost) {
        this.header = header;
        this.latches = latches;
        this.innermost = innermost;
    }

    public Block header() {
        return header;
    }

    /** In reverse postorder, so the header is first. Those of inner loops are included. */
    public List<Block> blocks() {
        return blocks;
    }

    /** The blocks with an edge back to the header. */
    public List<Block> latches() {
        return latches;
    }

    public @Nullable Loop parent() {
        return parent;
    }

    public List<Loop> children() {
        return children;
    }

    /** 1 for an outermost loop. */
    public int depth() {
        return depth;
    }

    /** False for a block that was made after the analysis. */
    public boolean contains(Block block) {
        Loop inner = block.id() < innermost.length ? innermost[block.id()] : null;
        return inner != null && contains(inner);
    }

    /** True of the loop itself too. */
    public boolean contains(Loop inner) {
        return inner.number >= number && inner.number < number + size;
    }

    @Override
    public String toString() {
        return "loop at " + header;
    }
}
