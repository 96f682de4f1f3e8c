package dev.heterodyne.ncube.codegen;

import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * Chooses registers, for the most used values first. The shared linear scan knows neither pairs that overlap single
 * registers nor calls. Any operand may be in memory here, so a value without a register needs no loads or stores.
 */
final class Allocator {
    /** A loop is taken to run eight times. */
    private static final double LOOP_WEIGHT = 8;
    /** A spilled address has to be loaded first, which is a whole instruction. */
    private static final double ADDRESS_WEIGHT = 3;
    /** Saving and restoring a register costs about as much as this many operands in memory. */
    private static final double SAVE_WEIGHT = 6;

    private static final int[] SINGLES = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    /** From the other end, so that singles do not break them up. */
    private static final int[] PAIRS = {6, 4, 2, 14, 12, 10, 8, 3, 5, 7, 9, 11, 13};

    private final LiveRange[] taken = new LiveRange[Operand.REGISTERS];
    private final BitSet used = new BitSet();

    private Allocator() {
        Arrays.setAll(taken, _ -> new LiveRange());
    }

    /** Returns the registers that it has used. */
    static BitSet allocate(List<Step> steps, List<Virtual> virtuals) {
        LiveRanges.compute(steps, virtuals);
        Allocator allocator = new Allocator();
        List<Step.Perform> copies = new ArrayList<>();
        for (int at = 0; at < steps.size(); at++) {
            if (steps.get(at) instanceof Step.Perform step) {
                allocator.weigh(step, at);
                if (isCopy(step)) {
                    copies.add(step);
                }
            }
        }
        copies.sort(Comparator.comparingInt(copy -> -copy.depth()));
        copies.forEach(Allocator::join);
        List<Virtual> leaders = new ArrayList<>(virtuals);
        leaders.removeIf(virtual -> virtual.leader() != virtual);
        // Between weight alone, which lets a long life shut out many short ones, and weight for each position.
        leaders.sort(Comparator.comparingDouble(virtual -> -virtual.weight / Math.sqrt(1 + virtual.range.length())));
        leaders.forEach(allocator::place);
        return allocator.used;
    }

    private static double frequency(Step.Perform step) {
        return Math.pow(LOOP_WEIGHT, step.depth());
    }

    private void weigh(Step.Perform step, int at) {
        for (int i = 0; i < step.arguments().size(); i++) {
            Argument argument = step.arguments().get(i);
            Virtual virtual = argument.virtual();
            if (virtual != null) {
                boolean isAddress = argument instanceof Argument.Based && step.opcode().operation != Operation.MOVA;
                virtual.weight += frequency(step) * (isAddress ? ADDRESS_WEIGHT : 1);
            }
        }
        for (int register = 0;
                register < Convention.FIRST_SAVED && step.opcode().operation == Operation.CALL;
                register++) {
            taken[register].add(2 * at + 1, 2 * at + 1);
        }
    }

    /** A move, or the sum of a register and a constant, which needs no third operand if the two are joined. */
    private static boolean isCopy(Step.Perform step) {
        Operation operation = step.opcode().operation;
        return (operation == Operation.MOV
                        && isWhole(step.arguments().get(0), step.opcode())
                        && isWhole(step.arguments().get(1), step.opcode()))
                || (operation == Operation.MOVA && step.arguments().get(0) instanceof Argument.Based);
    }

    private static boolean isWhole(Argument argument, Opcode move) {
        return argument instanceof Argument.Direct direct && direct.value().words * Integer.BYTES == move.type(0).bytes;
    }

    private static void join(Step.Perform copy) {
        Virtual from = Objects.requireNonNull(copy.arguments().get(0).virtual()).leader();
        Virtual to = Objects.requireNonNull(copy.arguments().get(1).virtual()).leader();
        if (from != to && !from.range.overlaps(to.range)) {
            from.absorb(to);
        }
        if (from.leader() == to.leader() && copy.opcode().operation == Operation.MOV) {
            from.weight -= 2 * frequency(copy);
        }
    }

    private void place(Virtual virtual) {
        for (int first : virtual.words == 1 ? SINGLES : PAIRS) {
            int last = first + virtual.words - 1;
            boolean needsSaving = last >= Convention.FIRST_SAVED && used.nextClearBit(first) <= last;
            if ((!needsSaving || virtual.weight > SAVE_WEIGHT)
                    && !taken[first].overlaps(virtual.range)
                    && (last == first || !taken[last].overlaps(virtual.range))) {
                for (int register = first; register <= last; register++) {
                    taken[register].addAll(virtual.range);
                    used.set(register);
                }
                virtual.register = first;
                return;
            }
        }
        if (virtual.slot == null) {
            virtual.slot = new Slot((long) virtual.words * Integer.BYTES, Integer.BYTES, false);
        }
    }
}
