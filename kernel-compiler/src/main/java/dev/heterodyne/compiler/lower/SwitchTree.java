package dev.heterodyne.compiler.lower;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Lowers a switch to a balanced tree of comparisons over ranges of cases. */
final class SwitchTree {
    /** Up to this many ranges, testing each in turn is no longer than halving them. */
    private static final int MAX_CHAIN = 3;

    private record Range(long low, long high, Block target) {}

    private final Emitter emit;
    private final Builder builder;
    private final Instr value;
    private final Block otherwise;
    private final List<Block> leaves = new ArrayList<>();

    private SwitchTree(Emitter emit, Instr value, Block otherwise) {
        this.emit = emit;
        builder = emit.builder();
        this.value = value;
        this.otherwise = otherwise;
    }

    /** Ends the current block, and returns those that now lead to the targets. Cases are in the value's own form. */
    static List<Block> emit(Emitter emit, Instr value, SortedMap<Long, Block> cases, Block otherwise) {
        List<Range> ranges = new ArrayList<>();
        for (Map.Entry<Long, Block> entry : cases.entrySet()) {
            long low = entry.getKey();
            Block target = entry.getValue();
            if (!ranges.isEmpty()
                    && ranges.getLast().target() == target
                    && ranges.getLast().high() == low - 1) {
                low = ranges.removeLast().low();
            }
            ranges.add(new Range(low, entry.getKey(), target));
        }
        SwitchTree tree = new SwitchTree(emit, value, otherwise);
        tree.halve(ranges);
        return tree.leaves;
    }

    private void halve(List<Range> ranges) {
        if (ranges.size() <= MAX_CHAIN) {
            testInTurn(ranges);
            return;
        }
        int middle = ranges.size() / 2;
        Block below = builder.function().newBlock();
        Block above = builder.function().newBlock();
        builder.branch(emit.op(Op.LT_S, value, ranges.get(middle).low()), below, above);
        builder.moveTo(below);
        halve(ranges.subList(0, middle));
        builder.moveTo(above);
        halve(ranges.subList(middle, ranges.size()));
    }

    private void testInTurn(List<Range> ranges) {
        for (Range range : ranges) {
            Instr inRange = range.low() == range.high()
                    ? emit.op(Op.EQ, value, range.low())
                    : emit.op(Op.LE_U, emit.op(Op.SUB, value, range.low()), range.high() - range.low());
            Block next = builder.function().newBlock();
            leaves.add(builder.block());
            builder.branch(inRange, range.target(), next);
            builder.moveTo(next);
        }
        leaves.add(builder.block());
        builder.jump(otherwise);
    }
}
