package dev.heterodyne.core.analysis;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values that are live at the ends of each reachable block, as sets of instruction ids.
 *
 * <p>A phi's operand is live out of its predecessor, and the phi is not live into its own block. Constants are never
 * live. Parameters are live into the entry.
 */
public final class Liveness {
    private final Cfg cfg;
    private final BitSet[] liveIn;
    private final BitSet[] liveOut;
    private final @Nullable Instr[] values;
    private final List<Block> work = new ArrayList<>();

    public Liveness(Cfg cfg) {
        this.cfg = cfg;
        values = new Instr[cfg.function().instrLimit()];
        liveIn = new BitSet[cfg.parents.length];
        liveOut = new BitSet[cfg.parents.length];
        for (int i = 0; i < liveIn.length; i++) {
            liveIn[i] = new BitSet();
            liveOut[i] = new BitSet();
        }
        for (Block block : cfg.reversePostorder()) {
            for (Instr phi : block.phis()) {
                for (int i = 0; i < phi.argCount(); i++) {
                    Block from = phi.blocks().get(i);
                    if (!phi.arg(i).isConstant() && cfg.isReachable(from)) {
                        liveOut[from.id()].set(phi.arg(i).id());
                        use(phi.arg(i), from);
                    }
                }
            }
            for (Instr instr : block.body()) {
                for (int i = 0; i < instr.argCount(); i++) {
                    if (!instr.arg(i).isConstant()) {
                        use(instr.arg(i), block);
                    }
                }
            }
        }
    }

    /** Marks the value live on every path from its definition to the block. */
    private void use(Instr value, Block user) {
        int id = value.id();
        values[id] = value;
        Block home = value.hasBlock() ? value.block() : null;
        work.add(user);
        while (!work.isEmpty()) {
            Block block = work.removeLast();
            if (block != home && !liveIn[block.id()].get(id)) {
                liveIn[block.id()].set(id);
                for (Block predecessor : cfg.predecessors(block)) {
                    liveOut[predecessor.id()].set(id);
                    work.add(predecessor);
                }
            }
        }
    }

    /** The analysis's own set: copy it before changing it. */
    public BitSet liveIn(Block block) {
        return liveIn[block.id()];
    }

    /** The analysis's own set: copy it before changing it. */
    public BitSet liveOut(Block block) {
        return liveOut[block.id()];
    }

    /** The value with an id that was found in one of the sets. */
    public Instr value(int id) {
        return Objects.requireNonNull(values[id]);
    }
}
