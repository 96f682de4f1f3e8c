package dev.heterodyne.pacdsp.compiler.loop;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites each address as a sum of terms, from the outermost loop's to the innermost's, and a constant last. The first
 * terms can then leave the loop, and accesses that lie side by side share a base.
 */
public final class AddressForms {
    private static final int MOST_TERMS = 32;
    private static final int DEEPEST = 24;

    private record Sum(Map<Instr, Integer> terms, int constant) {
        static final Sum ZERO = new Sum(Map.of(), 0);

        Sum plus(Sum other, int factor) {
            Map<Instr, Integer> all = new HashMap<>(terms);
            other.terms.forEach((term, weight) -> all.merge(term, weight * factor, Integer::sum));
            all.values().removeIf(weight -> weight == 0);
            return new Sum(all, constant + other.constant * factor);
        }
    }

    private final Loops loops;
    private final Map<Instr, Sum> sums = new HashMap<>();

    private AddressForms(Function function) {
        Cfg cfg = new Cfg(function);
        loops = new Loops(cfg, new Dominators(cfg));
    }

    /** The function's invariants have been hoisted. */
    public static void run(Function function) {
        AddressForms pass = new AddressForms(function);
        for (Block block : function.blocks()) {
            Builder out = new Builder(function, block);
            for (Instr instr : block.takeBody()) {
                if (Intrinsics.isGuard(instr)
                        || (Intrinsics.isLoadOrStore(instr) && !Intrinsics.isGuard(instr.arg(0)))) {
                    out.setLocation(instr.location());
                    instr.setArg(0, pass.build(out, pass.sumOf(instr.arg(0), 0)));
                }
                block.append(instr);
            }
        }
    }

    /** An address without its constant. */
    public static Instr baseOf(Instr address) {
        return address.op() == Op.ADD && address.arg(1).isConstant() ? address.arg(0) : address;
    }

    public static int offsetOf(Instr address) {
        return baseOf(address) == address ? 0 : (int) address.arg(1).immediate();
    }

    private Sum sumOf(Instr value, int depth) {
        Sum sum = sums.get(value);
        if (sum == null) {
            sum = depth < DEEPEST ? expand(value, depth + 1) : null;
            sum = sum == null || sum.terms.size() > MOST_TERMS ? new Sum(Map.of(value, 1), 0) : sum;
            sums.put(value, sum);
        }
        return sum;
    }

    private @Nullable Sum expand(Instr value, int depth) {
        return switch (value.op()) {
            case CONST -> new Sum(Map.of(), (int) value.immediate());
            case ADD, SUB -> sumOf(value.arg(0), depth).plus(sumOf(value.arg(1), depth), value.op() == Op.ADD ? 1 : -1);
            case MUL, SHL -> {
                int constant = (int) value.arg(1).immediate();
                yield value.arg(1).isConstant()
                        ? Sum.ZERO.plus(sumOf(value.arg(0), depth), value.op() == Op.MUL ? constant : 1 << constant)
                        : null;
            }
            default -> null;
        };
    }

    private int depthOf(Instr value) {
        return value.hasBlock() ? loops.depth(value.block()) : 0;
    }

    private Instr build(Builder out, Sum sum) {
        List<Map.Entry<Instr, Integer>> terms = new ArrayList<>(sum.terms.entrySet());
        terms.sort(Comparator.<Map.Entry<Instr, Integer>>comparingInt(term -> depthOf(term.getKey()))
                .thenComparing(Map.Entry::getValue)
                .thenComparingInt(term -> term.getKey().id()));
        Instr total = out.i32(0);
        for (int i = 0; i < terms.size(); ) {
            int weight = terms.get(i).getValue();
            int depth = depthOf(terms.get(i).getKey());
            Instr group = terms.get(i++).getKey();
            for (;
                    i < terms.size()
                            && terms.get(i).getValue() == weight
                            && depthOf(terms.get(i).getKey()) == depth;
                    i++) {
                group = out.op(Op.ADD, group, terms.get(i).getKey());
            }
            boolean subtracts = weight < 0 && Integer.bitCount(-weight) == 1;
            int factor = subtracts ? -weight : weight;
            Instr scaled = factor == 1 ? group : out.op(Op.MUL, group, out.i32(factor));
            total = total.isConstant() && !subtracts ? scaled : out.op(subtracts ? Op.SUB : Op.ADD, total, scaled);
        }
        return sum.constant == 0 ? total : out.op(Op.ADD, total, out.i32(sum.constant));
    }
}
