package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.isa.Family;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drops the operations and the results that nothing needs. Selection makes many, to keep itself simple. */
final class DeadOps {
    private DeadOps() {}

    static void remove(MachineFunction function) {
        Map<Reg, List<MachineOp>> writers = new HashMap<>();
        Set<MachineOp> live = new HashSet<>();
        List<MachineOp> work = new ArrayList<>();
        for (MachineBlock block : function.blocks) {
            for (MachineOp op : block.ops) {
                boolean needed =
                        op.endsBlock() || op.opcode.family() == Family.STORE || Footprint.FENCE.equals(op.footprint);
                for (Mention mention : op.mentions) {
                    if (mention.role.isWritten()) {
                        needed |= mention.reg.physical != null;
                        writers.computeIfAbsent(mention.reg, _ -> new ArrayList<>(1))
                                .add(op);
                    }
                }
                if (needed) {
                    work.add(op);
                }
            }
        }
        BitSet read = new BitSet();
        while (!work.isEmpty()) {
            MachineOp op = work.removeLast();
            for (Mention mention : live.add(op) ? op.mentions : List.<Mention>of()) {
                if (mention.role.isRead() && !read.get(mention.reg.id)) {
                    read.set(mention.reg.id);
                    work.addAll(writers.getOrDefault(mention.reg, List.of()));
                }
            }
        }
        for (MachineBlock block : function.blocks) {
            block.ops.retainAll(live);
            for (MachineOp op : block.ops) {
                for (int i = op.mentions.size() - 1; i >= 0; i--) {
                    if (op.reg(i).physical == null && !read.get(op.reg(i).id)) {
                        op.discard(op.mentions.get(i));
                    }
                }
            }
        }
    }
}
