package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces each phi that can only ever hold one other value by that value. */
public final class RemoveTrivialPhis {
    private RemoveTrivialPhis() {}

    /** Returns whether there was any. With blocks in reverse postorder, it takes one sweep for each level of loops. */
    public static boolean run(Function function) {
        boolean any = false;
        boolean changed;
        do {
            changed = false;
            for (Block block : function.blocks()) {
                changed |= run(block);
            }
            any |= changed;
        } while (changed);
        return any;
    }

    public static boolean run(Block block) {
        List<Instr> phis = block.phis();
        int count = phis.size();
        for (int i = count - 1; i >= 0; i--) {
            Instr only = onlyValue(phis.get(i));
            if (only != null) {
                phis.remove(i).replaceWith(only);
            }
        }
        return phis.size() < count;
    }

    private static @Nullable Instr onlyValue(Instr phi) {
        Instr only = null;
        for (int i = 0; i < phi.argCount(); i++) {
            Instr arg = phi.arg(i);
            if (arg != phi && arg != only) {
                if (only != null) {
                    return null;
                }
                only = arg;
            }
        }
        return only;
    }
}
