package dev.heterodyne.pacdsp.compiler.backend;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Removes copies by making one register of both ends, hottest first, unless one is written while the other is live. */
final class Coalescer {
    private final Lives lives;
    private final Map<Reg, Web> webs = new HashMap<>();
    private final Map<Reg, Reg> merged = new HashMap<>();

    private Coalescer(MachineFunction function) {
        lives = new Lives(function);
    }

    static void run(MachineFunction function) {
        Coalescer coalescer = new Coalescer(function);
        List<MachineBlock> blocks = new ArrayList<>(function.blocks);
        blocks.sort((a, b) -> Float.compare(b.frequency, a.frequency));
        for (MachineBlock block : blocks) {
            for (MachineOp op : block.ops) {
                if (op.isCopy()) {
                    coalescer.merge(coalescer.find(op.reg(0)), coalescer.find(op.reg(1)));
                }
            }
        }
        rename(function, coalescer::find);
    }

    /** Also drops the copies that this leaves with nothing to do. */
    static void rename(MachineFunction function, UnaryOperator<Reg> names) {
        for (MachineBlock block : function.blocks) {
            for (MachineOp op : block.ops) {
                for (Mention mention : op.mentions) {
                    mention.reg = names.apply(mention.reg);
                }
            }
            block.ops.removeIf(op -> op.isCopy() && op.reg(0) == op.reg(1));
        }
    }

    private Reg find(Reg reg) {
        Reg at = reg;
        for (Reg next = merged.get(at); next != null; next = merged.get(at)) {
            at = next;
        }
        return at;
    }

    private void merge(Reg a, Reg b) {
        if (a == b || a.physical != null || b.physical != null || a.unspillable || b.unspillable) {
            return;
        }
        Web first = webs.computeIfAbsent(a, reg -> new Web(lives.of(reg)));
        Web second = webs.computeIfAbsent(b, reg -> new Web(lives.of(reg)));
        Web large = first.size() >= second.size() ? first : second;
        Web small = large == first ? second : first;
        if (!large.interferesWith(small, this::find)) {
            large.absorb(small);
            merged.put(small.reg, large.reg);
        }
    }
}
