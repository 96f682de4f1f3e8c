package dev.heterodyne.core.plan;

import dev.heterodyne.core.ir.Block;
import java.util.BitSet;

/**
 * Where lanes may be waiting while others run, given which branches part them.
 *
 * <p>Control always goes to the earliest block of the schedule at which lanes may wait. A branch on which all lanes
 * agree stays a branch. This is partial linearization (Moll and Hack, PLDI 2018), with a mask for each waiting block.
 */
public final class Divergence {
    private final Schedule schedule;
    private final BitSet parting;
    private final BitSet[] waiting;
    private final BitSet mayBeEmpty = new BitSet();
    private final BitSet joins = new BitSet();

    /** @param parting the positions of the blocks whose branch may go both ways at once */
    Divergence(Schedule schedule, BitSet parting) {
        this.schedule = schedule;
        this.parting = parting;
        waiting = new BitSet[schedule.order().size()];
        for (int i = 0; i < waiting.length; i++) {
            waiting[i] = new BitSet(0);
        }
        boolean changed = !parting.isEmpty();
        while (changed) {
            changed = false;
            for (Block block : schedule.order()) {
                changed |= visit(block);
            }
        }
    }

    /** Returns whether more lanes were found to wait at a loop's header. */
    private boolean visit(Block block) {
        BitSet others = waitingAt(block);
        if (mayBeEmpty(block)) {
            goOn((BitSet) others.clone(), -1);
        }
        if (schedule.isLatch(block)) {
            BitSet atHeader = waitingAt(block.successors().getFirst());
            int before = atHeader.cardinality();
            atHeader.or(others);
            return atHeader.cardinality() != before;
        }
        BitSet both = (BitSet) others.clone();
        for (Block target : block.successors()) {
            int position = schedule.position(target);
            if (others.get(position)) {
                joins.set(position);
            }
            both.set(position);
            if (!parts(block)) {
                BitSet one = (BitSet) others.clone();
                one.set(position);
                goOn(one, position);
            }
        }
        if (parts(block)) {
            goOn(both, -1);
        }
        return false;
    }

    private void goOn(BitSet candidates, int certain) {
        int next = candidates.nextSetBit(0);
        candidates.clear(next);
        waiting[next].or(candidates);
        if (next != certain) {
            mayBeEmpty.set(next);
        }
    }

    public boolean parts(Block block) {
        return parting.get(schedule.position(block));
    }

    /** The positions of the blocks at which lanes may be waiting when this one starts. Callers must not change it. */
    public BitSet waitingAt(Block block) {
        return waiting[schedule.position(block)];
    }

    /** Whether control can reach a block that no lane is to run. If no lane waits elsewhere, they are all here. */
    public boolean mayBeEmpty(Block block) {
        return mayBeEmpty.get(schedule.position(block)) && !waitingAt(block).isEmpty();
    }

    /** Whether the lanes that run a block together may have come at different times. */
    boolean isJoin(Block block) {
        return joins.get(schedule.position(block));
    }
}
