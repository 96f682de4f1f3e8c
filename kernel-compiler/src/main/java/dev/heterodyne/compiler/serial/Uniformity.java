package dev.heterodyne.compiler.serial;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Which values all work-items of a group agree on, and which blocks they all run. Doubt means that they do not. */
final class Uniformity {
    private final PostDominators postDominators;
    private final BitSet varying = new BitSet();
    private final BitSet divergentBlocks = new BitSet();
    private final BitSet meetings = new BitSet();
    private final BitSet partingBlocks = new BitSet();

    /** Without atomic operations, only a race could make work-items read different values from one address. */
    private final boolean synchronises;

    Uniformity(Cfg cfg) {
        postDominators = new PostDominators(cfg);
        boolean atomics = false;
        for (Block block : cfg.reversePostorder()) {
            for (Instr instr : block.body()) {
                atomics |= instr.op() == Op.ATOMIC;
            }
        }
        synchronises = atomics;
        for (int known = -1; known != varying.cardinality(); ) {
            known = varying.cardinality();
            for (Block block : cfg.reversePostorder()) {
                visit(block);
            }
        }
    }

    boolean isUniform(Instr value) {
        return !varying.get(value.id());
    }

    boolean isRunByAll(Block block) {
        return !divergentBlocks.get(block.id());
    }

    private void visit(Block block) {
        for (Instr phi : block.phis()) {
            if (!isRunByAll(block) || meetings.get(block.id()) || varies(phi)) {
                varying.set(phi.id());
            }
        }
        for (Instr instr : block.body()) {
            if (!isRunByAll(block) || varies(instr)) {
                varying.set(instr.id());
            }
        }
        if (block.terminator().op() == Op.BRANCH && varies(block.terminator()) && !partingBlocks.get(block.id())) {
            partingBlocks.set(block.id());
            part(block);
        }
    }

    private boolean varies(Instr instr) {
        for (int i = 0; i < instr.argCount(); i++) {
            if (!isUniform(instr.arg(i))) {
                return true;
            }
        }
        return switch (instr.op()) {
            case LOCAL_ID, GLOBAL_ID, ATOMIC, PROBE -> true;
            case ADDRESS_OF -> instr.variable().space() == Space.PRIVATE;
            case LOAD ->
                instr.space() == Space.PRIVATE
                        || (synchronises && instr.space() != Space.KERNARG && instr.space() != Space.READONLY);
            default -> false;
        };
    }

    private void part(Block branch) {
        Block meeting = postDominators.meetingAfter(branch);
        if (meeting != null) {
            meetings.set(meeting.id());
        }
        BitSet seen = new BitSet();
        List<Block> work = new ArrayList<>(branch.successors());
        while (!work.isEmpty()) {
            Block block = work.removeLast();
            if (block != meeting && !seen.get(block.id())) {
                seen.set(block.id());
                work.addAll(block.successors());
            }
        }
        divergentBlocks.or(seen);
    }
}
