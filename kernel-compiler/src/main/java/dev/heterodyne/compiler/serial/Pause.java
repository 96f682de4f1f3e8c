package dev.heterodyne.compiler.serial;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Liveness;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * A barrier, after the kernel has been cut there.
 *
 * @param number counts from 1, since 0 stands for the kernel's entry
 * @param waiting the block that ends with it
 * @param resumed the block that follows it, and has no other predecessor
 * @param live the values that cross it
 */
record Pause(int number, Instr barrier, Block waiting, Block resumed, List<Instr> live) {
    /** Takes the barriers out of a kernel, and leaves a jump in place of each. */
    static List<Pause> cut(Function kernel) {
        List<Pause> pauses = new ArrayList<>();
        for (Block block : List.copyOf(kernel.blocks())) {
            Block current = block;
            for (Instr instr : block.takeBody()) {
                if (instr.op() == Op.BARRIER) {
                    Block next = kernel.newBlock();
                    new Builder(kernel, current).jump(next);
                    pauses.add(new Pause(pauses.size() + 1, instr, current, next, new ArrayList<>()));
                    current = next;
                } else {
                    current.append(instr);
                }
            }
            for (Block successor : current.successors()) {
                successor.renamePredecessor(block, current);
            }
        }
        if (!pauses.isEmpty()) {
            Liveness liveness = new Liveness(new Cfg(kernel));
            for (Pause pause : pauses) {
                BitSet ids = liveness.liveIn(pause.resumed);
                for (int id = ids.nextSetBit(0); id >= 0; id = ids.nextSetBit(id + 1)) {
                    pause.live.add(liveness.value(id));
                }
            }
        }
        return pauses;
    }
}
