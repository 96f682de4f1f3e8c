package dev.heterodyne.pacdsp.compiler.lower;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** Removes dead code, with the intrinsics that the common pass would keep for being calls. */
public final class DeadValues {
    private DeadValues() {}

    public static void remove(Function function) {
        BitSet live = new BitSet();
        List<Instr> work = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instr instr : block.body()) {
                if (!Intrinsics.isPure(instr) && instr.op() != Op.LOAD && !instr.isReplaced()) {
                    work.add(instr);
                }
            }
        }
        while (!work.isEmpty()) {
            Instr instr = work.removeLast();
            if (!live.get(instr.id())) {
                live.set(instr.id());
                Collections.addAll(work, instr.args());
            }
        }
        for (Block block : function.blocks()) {
            block.phis().removeIf(phi -> !live.get(phi.id()));
            block.body().removeIf(instr -> !live.get(instr.id()));
        }
    }
}
