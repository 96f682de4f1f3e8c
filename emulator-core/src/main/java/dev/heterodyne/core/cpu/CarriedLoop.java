package dev.heterodyne.core.cpu;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An innermost loop without calls, which carries slots from turn to turn in phis and writes them only on its ways out.
 * Every slot is carried at first, and those that turn out not to change are then left alone.
 */
final class CarriedLoop {
    final RegionPlan.Member header;
    /** Where each turn starts. */
    final Block turn;
    /** The blocks that were made for it, its ways out included. */
    final List<Block> blocks = new ArrayList<>();

    private final Set<RegionPlan.Member> members;
    private final @Nullable Instr[] atEntry;

    /** The processor has all the values that the loop is entered with. */
    CarriedLoop(RegionPlan.Member header, Set<RegionPlan.Member> members, Block turn, @Nullable Instr[] atEntry) {
        this.header = header;
        this.members = members;
        this.turn = turn;
        this.atEntry = atEntry;
    }

    /** The members of the loop that one heads. None if it has another way in, a loop within, or a call. */
    static Set<RegionPlan.Member> membersUnder(RegionPlan.Member header, List<RegionPlan.Member> order) {
        Set<RegionPlan.Member> members = new HashSet<>(List.of(header));
        for (RegionPlan.Member member :
                order.subList(order.indexOf(header), order.size()).reversed()) {
            if (!Collections.disjoint(member.successors, members)) {
                members.add(member);
            }
        }
        for (RegionPlan.Member member : members) {
            int waysIn = 0;
            for (RegionPlan.Member other : members) {
                waysIn += Collections.frequency(other.successors, member);
            }
            Emitter.Exit exit = member.shape.exit();
            if (exit == Emitter.Exit.CALL
                    || exit == Emitter.Exit.CALL_OUT
                    || (member != header && (member.headsLoop || waysIn != member.predecessors))) {
                return Set.of();
            }
        }
        return members;
    }

    boolean contains(RegionPlan.@Nullable Member member) {
        return members.contains(member);
    }

    /** Trivial phis have to be gone by now. */
    void dropWritesOfUnchangedSlots() {
        BitSet changed = new BitSet();
        for (Block block : blocks) {
            for (Instr instr : block.body()) {
                if (instr.op() == Op.SET && instr.arg(0) != atEntry[(int) instr.immediate()]) {
                    changed.set((int) instr.immediate());
                }
            }
        }
        for (Block block : blocks) {
            for (Instr instr : block.takeBody()) {
                if (instr.op() != Op.SET || changed.get((int) instr.immediate())) {
                    block.append(instr);
                }
            }
        }
    }
}
