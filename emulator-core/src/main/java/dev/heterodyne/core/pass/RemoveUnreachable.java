package dev.heterodyne.core.pass;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;

/** Drops the blocks that no path reaches. */
public final class RemoveUnreachable {
    private RemoveUnreachable() {}

    /** Also puts the blocks in reverse postorder, and returns their graph. */
    public static Cfg run(Function function) {
        Cfg cfg = new Cfg(function);
        for (Block block : cfg.reversePostorder()) {
            for (Instr phi : block.phis()) {
                for (int i = phi.argCount() - 1; i >= 0; i--) {
                    Block source = phi.blocks().get(i);
                    if (!cfg.isReachable(source)) {
                        phi.removeIncoming(source);
                    }
                }
            }
        }
        function.blocks().clear();
        function.blocks().addAll(cfg.reversePostorder());
        return cfg;
    }

    /** Takes from the phis of a block the operands of an edge that is gone. */
    static void forgetEdge(Block from, Block to) {
        for (Instr phi : to.phis()) {
            if (phi.indexOf(from) >= 0) {
                phi.removeIncoming(from);
            }
        }
    }
}
