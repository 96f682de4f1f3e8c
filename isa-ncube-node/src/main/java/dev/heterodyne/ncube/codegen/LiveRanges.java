package dev.heterodyne.ncube.codegen;

import dev.heterodyne.ncube.isa.Operation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each virtual register its live range. */
final class LiveRanges {
    /** Steps that run one after the other. */
    private static final class Stretch {
        final int first;
        int last;
        final List<Stretch> successors = new ArrayList<>(2);
        final BitSet read = new BitSet();
        final BitSet written = new BitSet();
        BitSet liveIn = new BitSet();

        Stretch(int first) {
            this.first = first;
        }

        BitSet liveOut() {
            BitSet live = new BitSet();
            for (Stretch successor : successors) {
                live.or(successor.liveIn);
            }
            return live;
        }
    }

    private final List<Step> steps;
    private final List<Virtual> virtuals;
    private final List<Stretch> stretches = new ArrayList<>();

    private LiveRanges(List<Step> steps, List<Virtual> virtuals) {
        this.steps = steps;
        this.virtuals = virtuals;
    }

    static void compute(List<Step> steps, List<Virtual> virtuals) {
        LiveRanges ranges = new LiveRanges(steps, virtuals);
        ranges.cut();
        ranges.solve();
        int[] lastReads = new int[virtuals.size()];
        for (Stretch stretch : ranges.stretches.reversed()) {
            ranges.addSpans(stretch, lastReads);
        }
    }

    private void cut() {
        Map<Integer, Stretch> labelled = new HashMap<>();
        for (int i = 0; i < steps.size(); i++) {
            Step before = i == 0 ? new Step.Return() : steps.get(i - 1);
            boolean continues = before instanceof Step.Label
                    || (before instanceof Step.Perform && !(steps.get(i) instanceof Step.Label));
            if (!continues) {
                stretches.add(new Stretch(i));
            }
            Stretch stretch = stretches.getLast();
            stretch.last = i;
            if (steps.get(i) instanceof Step.Label(int number)) {
                labelled.put(number, stretch);
            } else if (steps.get(i) instanceof Step.Perform step) {
                noteOperands(step, stretch);
            }
        }
        for (int i = 0; i < stretches.size(); i++) {
            Stretch stretch = stretches.get(i);
            Step end = steps.get(stretch.last);
            if (end instanceof Step.Jump(int label)) {
                stretch.successors.add(labelled.get(label));
            } else if (end instanceof Step.Branch branch) {
                stretch.successors.add(labelled.get(branch.label()));
            }
            if (fallsThrough(end) && i + 1 < stretches.size()) {
                stretch.successors.add(stretches.get(i + 1));
            }
        }
    }

    private static boolean fallsThrough(Step step) {
        return step instanceof Step.Perform perform
                ? perform.opcode().operation != Operation.BKPT
                : !(step instanceof Step.Jump || step instanceof Step.Return);
    }

    /** A pair is written low word first, so that write starts its life. */
    private static boolean starts(Step.Perform step, int operand) {
        return step.opcode().use(operand) == Operation.Use.WRITE
                && step.arguments().get(operand) instanceof Argument.Direct direct
                && direct.word() == 0;
    }

    private static void noteOperands(Step.Perform step, Stretch stretch) {
        for (int i = 0; i < step.arguments().size(); i++) {
            Virtual virtual = step.arguments().get(i).virtual();
            if (virtual != null && !stretch.written.get(virtual.id)) {
                (starts(step, i) ? stretch.written : stretch.read).set(virtual.id);
            }
        }
    }

    private void solve() {
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Stretch stretch : stretches.reversed()) {
                BitSet live = stretch.liveOut();
                live.andNot(stretch.written);
                live.or(stretch.read);
                changed |= !live.equals(stretch.liveIn);
                stretch.liveIn = live;
            }
        }
    }

    private void addSpans(Stretch stretch, int[] ends) {
        BitSet live = stretch.liveOut();
        for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
            ends[id] = 2 * stretch.last + 1;
        }
        for (int at = stretch.last; at >= stretch.first; at--) {
            if (steps.get(at) instanceof Step.Perform step) {
                for (int i = step.arguments().size() - 1; i >= 0; i--) {
                    Virtual virtual = step.arguments().get(i).virtual();
                    if (virtual == null) {
                        continue;
                    }
                    boolean writes = i == 1
                            && step.arguments().get(i) instanceof Argument.Direct
                            && step.opcode().use(i) != Operation.Use.READ;
                    if (!live.get(virtual.id)) {
                        ends[virtual.id] = 2 * at + (writes ? 1 : 0);
                    }
                    live.set(virtual.id, !starts(step, i));
                    if (starts(step, i)) {
                        virtual.range.add(2 * at + 1, ends[virtual.id]);
                    }
                }
            }
        }
        for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
            virtuals.get(id).range.add(2 * stretch.first, ends[id]);
        }
    }
}
