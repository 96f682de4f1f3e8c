package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Slot;
import dev.heterodyne.pacdsp.isa.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * List scheduling by critical path. It runs twice. Before allocation it fixes the order and each operation's unit, from
 * which follow the register files that a value may use. After it, it forms the real packets under the bank rule. A
 * block's branch goes five packets before its end, so the block's own work fills the delay slots.
 */
final class Scheduler {
    /** How far ahead of the oldest waiting operation it looks, which keeps long blocks linear. */
    private static final int WINDOW = 96;

    private final MachineBlock block;
    /** The packet whose scalar slot is kept for the branch, or -1. */
    private final int branchCycle;

    private final @Nullable Pressure pressure;
    private final List<Dependences.Node> nodes;
    private final int[] slotChoices;
    private final int[] banks;
    private final List<Integer> window = new ArrayList<>();
    private final List<Bundle> bundles = new ArrayList<>();
    private final List<MachineOp> issued = new ArrayList<>();

    /** For each register, the units that have used it: they count up for arithmetic and down for load and store. */
    private final Map<Reg, Integer> leanings;

    private Scheduler(MachineBlock block, boolean allocated, Map<Reg, Integer> leanings, int branchCycle) {
        this.block = block;
        this.branchCycle = branchCycle;
        this.leanings = leanings;
        pressure = allocated ? null : new Pressure(block);
        nodes = new Dependences(block).nodes;
        slotChoices = new int[nodes.size()];
        banks = new int[nodes.size()];
        for (int i = 0; i < nodes.size(); i++) {
            MachineOp op = nodes.get(i).op;
            banks[i] = Bundle.banksOf(op);
            for (Slot slot : Slot.ALL) {
                slotChoices[i] |= op.fits(slot) ? 1 << slot.position() : 0;
            }
            if (slotChoices[i] == 0) {
                throw new IllegalStateException("no slot takes " + op.opcode + " on side " + op.side);
            }
        }
    }

    static void run(MachineFunction function, boolean allocated) {
        Map<Reg, Integer> leanings = new HashMap<>();
        for (MachineBlock block : allocated ? List.<MachineBlock>of() : function.blocks) {
            for (MachineOp op : block.ops) {
                if (op.opcode.runsOn(Unit.ARITHMETIC) != op.opcode.runsOn(Unit.LOAD_STORE)) {
                    lean(leanings, op, op.opcode.runsOn(Unit.ARITHMETIC) ? 1 : -1);
                }
            }
        }
        for (MachineBlock block : function.blocks) {
            int wanted = new Scheduler(block, allocated, leanings, -1).schedule();
            if (allocated && wanted >= 0) {
                new Scheduler(block, true, leanings, wanted).schedule();
            }
        }
    }

    private static void lean(Map<Reg, Integer> leanings, MachineOp op, int direction) {
        for (Mention mention : op.mentions) {
            // What the load and store unit writes can go to a C register, which both units read.
            if (mention.reg.side.isCluster() && (direction > 0 || mention.role.isRead())) {
                leanings.merge(mention.reg, direction, Integer::sum);
            }
        }
    }

    /** Returns the packet in which the branch would have been but for another operation, or -1. */
    private int schedule() {
        boolean ended = !nodes.isEmpty() && nodes.getLast().op.endsBlock();
        int count = nodes.size() - (ended ? 1 : 0);
        for (int next = 0; issued.size() < count; ) {
            while (next < count && window.size() < WINDOW) {
                window.add(next++);
            }
            fillPacket();
        }
        int end = 0;
        int afterSynchronising = 0;
        for (MachineOp op : issued) {
            end = Math.max(end, op.cycle + op.opcode.latency());
            afterSynchronising = op.opcode.synchronises() ? op.cycle + 1 : afterSynchronising;
        }
        block.length = end;
        block.ops = issued;
        return ended ? placeLast(nodes.getLast(), end, afterSynchronising) : -1;
    }

    private int placeLast(Dependences.Node last, int end, int afterSynchronising) {
        int trailing = last.op.opcode.isBranch() ? Opcode.DELAY_SLOTS + 1 : 0;
        int wanted = Math.max(Math.max(last.earliest, afterSynchronising), end - trailing);
        int cycle = wanted;
        while (cycle < bundles.size() && bundles.get(cycle).at(Slot.SCALAR) != null) {
            cycle++;
        }
        last.op.cycle = cycle;
        issued.add(last.op);
        block.length = cycle + Math.max(trailing, 1);
        return cycle == wanted ? -1 : wanted;
    }

    private void fillPacket() {
        int cycle = bundles.size();
        Bundle bundle = new Bundle();
        bundles.add(bundle);
        for (int best = pick(bundle, cycle); best >= 0; best = pick(bundle, cycle)) {
            int index = window.remove(best);
            Dependences.Node node = nodes.get(index);
            Slot slot = Objects.requireNonNull(slotFor(index, bundle));
            if (bundle.at(slot) != null) {
                bundle.swap(slot.cluster());
            }
            bundle.add(node.op, slot, banks[index]);
            node.op.cycle = cycle;
            issued.add(node.op);
            if (pressure != null) {
                pressure.issue(node.op);
            }
            for (Dependences.Edge edge : node.successors) {
                edge.to().waitingFor--;
                edge.to().earliest = Math.max(edge.to().earliest, cycle + edge.latency());
            }
        }
        if (pressure != null) {
            settleUnits(bundle, 0);
            settleUnits(bundle, 1);
        }
    }

    /** The place in the window of the most urgent operation that can issue, or -1. */
    private int pick(Bundle bundle, int cycle) {
        int best = -1;
        int bestHeight = -1;
        for (int i = 0; i < window.size(); i++) {
            int index = window.get(i);
            Dependences.Node node = nodes.get(index);
            if (node.waitingFor == 0
                    && node.earliest <= cycle
                    && node.height > bestHeight
                    && bundle.admits(node.op, banks[index])
                    && slotFor(index, bundle) != null
                    && (i == 0 || pressure == null || pressure.allows(node.op))) {
                best = i;
                bestHeight = node.height;
            }
        }
        return best;
    }

    /** A free slot, or else one whose operation can move to the other unit of its cluster. */
    private @Nullable Slot slotFor(int index, Bundle bundle) {
        Slot displacing = null;
        for (int choices = slotChoices[index]; choices != 0; choices &= choices - 1) {
            Slot slot = Slot.ALL.get(Integer.numberOfTrailingZeros(choices));
            if (bundle.at(slot) == null && (slot != Slot.SCALAR || bundles.size() - 1 != branchCycle)) {
                return slot;
            }
            Unit other = slot.unit() == Unit.ARITHMETIC ? Unit.LOAD_STORE : Unit.ARITHMETIC;
            if (slot != Slot.SCALAR
                    && bundle.at(Slot.of(other, slot.cluster())) == null
                    && bundle.canSwap(slot.cluster())) {
                displacing = slot;
            }
        }
        return displacing;
    }

    /** Keeps a value with one unit where that is free, since it can then have a private register and no bank. */
    private void settleUnits(Bundle bundle, int cluster) {
        Slot loadStore = Slot.of(Unit.LOAD_STORE, cluster);
        Slot arithmetic = Slot.of(Unit.ARITHMETIC, cluster);
        if (leaning(bundle.at(loadStore)) > leaning(bundle.at(arithmetic)) && bundle.canSwap(cluster)) {
            bundle.swap(cluster);
        }
        for (Slot slot : List.of(loadStore, arithmetic)) {
            MachineOp op = bundle.at(slot);
            if (op != null) {
                lean(leanings, op, slot == arithmetic ? 1 : -1);
            }
        }
    }

    private int leaning(@Nullable MachineOp op) {
        int sum = 0;
        for (Mention mention : op == null ? List.<Mention>of() : op.mentions) {
            sum += Integer.signum(leanings.getOrDefault(mention.reg, 0));
        }
        return sum;
    }
}
