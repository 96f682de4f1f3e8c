package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import java.util.ArrayList;
import java.util.List;

/** Drops every instruction that no effect depends on, cycles of phis included. A load is usually no effect. */
public final class RemoveDeadCode {
    private RemoveDeadCode() {}

    public static void run(Function function) {
        boolean[] live = new boolean[function.instrLimit()];
        List<Instr> work = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instr instr : block.body()) {
                boolean harmless = instr.op() == Op.LOAD && !(function.keepsFaults() && mayFault(instr));
                if (!instr.op().isPure() && !harmless && instr.op() != Op.GET && !instr.isReplaced()) {
                    live[instr.id()] = true;
                    work.add(instr);
                }
            }
        }
        while (!work.isEmpty()) {
            Instr instr = work.removeLast();
            for (int i = 0; i < instr.argCount(); i++) {
                Instr arg = instr.arg(i);
                if (!live[arg.id()]) {
                    live[arg.id()] = true;
                    work.add(arg);
                }
            }
        }
        for (Block block : function.blocks()) {
            keep(block.phis(), live);
            keep(block.body(), live);
        }
    }

    private static boolean mayFault(Instr load) {
        // An unused lane or member was not asked for.
        if (load.location().role() == Location.Role.COPY) {
            return false;
        }
        boolean own = load.space() == Space.KERNARG || load.space() == Space.PRIVATE;
        return !own || FixedAddress.variableOf(load.arg(0)) == null || !FixedAddress.isInside(load);
    }

    private static void keep(List<Instr> instrs, boolean[] live) {
        int kept = 0;
        for (int i = 0; i < instrs.size(); i++) {
            Instr instr = instrs.get(i);
            if (live[instr.id()]) {
                instrs.set(kept++, instr);
            }
        }
        while (instrs.size() > kept) {
            instrs.removeLast();
        }
    }
}
