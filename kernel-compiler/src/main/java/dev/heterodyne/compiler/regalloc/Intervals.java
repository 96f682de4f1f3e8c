package dev.heterodyne.compiler.regalloc;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the live intervals without solving for liveness, which can be quadratic.
 *
 * <p>In reverse postorder a definition comes before all points that it dominates, so a value is live past its last use
 * only by way of a backward edge that lands between the two. That holds for irreducible loops as well.
 *
 * <p>An instruction reads at an even position and writes at the next, so its result may take an operand's register.
 */
final class Intervals {
    private final List<Block> order;
    private final RegisterFile file;
    private final @Nullable Interval[] byValue;
    private final List<Interval> byStart = new ArrayList<>();
    private final int[] blockStarts;
    private final int[] blockEnds;
    private int position;

    Intervals(Cfg cfg, RegisterFile file) {
        Function function = cfg.function();
        this.order = cfg.reversePostorder();
        this.file = file;
        byValue = new Interval[function.instrLimit()];
        blockStarts = new int[function.blockLimit()];
        blockEnds = new int[function.blockLimit()];
        for (Instr param : function.params()) {
            define(param);
        }
        for (Block block : order) {
            walk(block);
        }
        for (Block block : order) {
            readPhiOperands(block, cfg);
        }
        extendOverLoops(cfg);
    }

    /** In the order of their starts. */
    List<Interval> all() {
        return byStart;
    }

    /** One more than the last position. */
    int limit() {
        return position + 2;
    }

    private void walk(Block block) {
        position += 2;
        blockStarts[block.id()] = position + 1;
        for (Instr phi : block.phis()) {
            define(phi);
        }
        for (Instr instr : block.body()) {
            position += 2;
            if (instr.type() == Type.VOID || file.bankOf(instr) != RegisterFile.INLINE) {
                readOperands(instr, position);
                define(instr);
            }
        }
        blockEnds[block.id()] = position;
    }

    private void define(Instr value) {
        if (value.type() != Type.VOID) {
            var interval = new Interval(value, file.bankOf(value), position + 1);
            byValue[value.id()] = interval;
            byStart.add(interval);
        }
    }

    private void readOperands(Instr instr, int at) {
        for (int i = 0; i < instr.argCount(); i++) {
            read(instr.arg(i), at);
        }
    }

    private void read(Instr value, int at) {
        Interval interval = byValue[value.id()];
        if (interval == null) {
            readOperands(value, at);
        } else {
            interval.end = Math.max(interval.end, at);
        }
    }

    private void readPhiOperands(Block block, Cfg cfg) {
        for (Instr phi : block.phis()) {
            Interval result = Objects.requireNonNull(byValue[phi.id()]);
            List<Block> sources = phi.blocks();
            for (int i = 0; i < sources.size(); i++) {
                if (cfg.isReachable(sources.get(i))) {
                    read(phi.arg(i), blockEnds[sources.get(i).id()]);
                    pair(result, byValue[phi.arg(i).id()]);
                }
            }
        }
    }

    private static void pair(Interval phi, @Nullable Interval operand) {
        if (operand == null) {
            return;
        } else if (operand.start < phi.start) {
            phi.partner = operand;
        } else {
            operand.partner = phi;
        }
    }

    /**
     * Goes from the last definition to the first, keeping the backward edges that land after it as disjoint spans. An
     * interval that ends inside a span must reach the span's end.
     */
    private void extendOverLoops(Cfg cfg) {
        // Later spans first. The starts are negated so that they ascend, for the binary search.
        int[] negatedStarts = new int[order.size()];
        int[] ends = new int[order.size()];
        int spans = 0;
        int next = order.size() - 1;
        for (int i = byStart.size() - 1; i >= 0; i--) {
            Interval interval = byStart.get(i);
            for (; next >= 0 && blockStarts[order.get(next).id()] > interval.start; next--) {
                int start = blockStarts[order.get(next).id()];
                int end = lastEdgeInto(order.get(next), cfg);
                if (end > start) {
                    for (; spans > 0 && -negatedStarts[spans - 1] <= end; spans--) {
                        end = Math.max(end, ends[spans - 1]);
                    }
                    negatedStarts[spans] = -start;
                    ends[spans++] = end;
                }
            }
            int found = Arrays.binarySearch(negatedStarts, 0, spans, -interval.end);
            int span = found >= 0 ? found : -found - 1;
            if (span < spans) {
                interval.end = Math.max(interval.end, ends[span]);
            }
        }
    }

    private int lastEdgeInto(Block block, Cfg cfg) {
        List<Block> predecessors = cfg.predecessors(block);
        return predecessors.isEmpty() ? 0 : blockEnds[predecessors.getLast().id()];
    }
}
