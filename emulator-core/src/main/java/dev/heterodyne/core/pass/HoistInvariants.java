package dev.heterodyne.core.pass;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** Moves what does not change in a loop to just before it. No pure operation can trap, so this is always safe. */
public final class HoistInvariants {
    private HoistInvariants() {}

    /** Also gives every natural loop a preheader: its only way in, which ends in a jump. */
    public static void run(Function function) {
        Cfg before = RemoveUnreachable.run(function);
        IdentityHashMap<Block, Block> preheaders = new IdentityHashMap<>();
        for (Loop loop : new Loops(before, new Dominators(before)).all()) {
            preheaders.put(loop.header(), preheader(before, loop));
        }
        if (preheaders.isEmpty()) {
            return;
        }
        Cfg cfg = RemoveUnreachable.run(function);
        Loops loops = new Loops(cfg, new Dominators(cfg));
        for (Block block : function.blocks()) {
            for (Instr instr : block.takeBody()) {
                Block home = block;
                Loop loop = ValueTable.isMovable(instr) ? loops.loopOf(block) : null;
                for (; loop != null && isInvariant(instr, loop); loop = loop.parent()) {
                    home = Objects.requireNonNull(preheaders.get(loop.header()));
                }
                home.append(instr);
            }
        }
    }

    private static boolean isInvariant(Instr instr, Loop loop) {
        for (int i = 0; i < instr.argCount(); i++) {
            if (instr.arg(i).hasBlock() && loop.contains(instr.arg(i).block())) {
                return false;
            }
        }
        return true;
    }

    private static Block preheader(Cfg cfg, Loop loop) {
        Block header = loop.header();
        List<Block> entries = new ArrayList<>();
        for (Block predecessor : cfg.predecessors(header)) {
            if (!loop.contains(predecessor)) {
                entries.add(predecessor);
            }
        }
        if (entries.size() == 1 && entries.getFirst().terminator().op() == Op.JUMP) {
            return entries.getFirst();
        }
        Block preheader = cfg.function().newBlock();
        Builder builder = new Builder(cfg.function(), preheader);
        for (Instr phi : header.phis()) {
            Instr merged = builder.phi(phi.type());
            for (Block entry : entries) {
                merged.addIncoming(entry, phi.incoming(entry));
                phi.removeIncoming(entry);
            }
            phi.addIncoming(preheader, merged);
        }
        builder.jump(header);
        for (Block entry : entries) {
            entry.retarget(header, preheader);
        }
        RemoveTrivialPhis.run(preheader);
        return preheader;
    }
}
