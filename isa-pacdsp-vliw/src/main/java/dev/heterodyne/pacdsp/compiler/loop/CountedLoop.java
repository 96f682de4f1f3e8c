package dev.heterodyne.pacdsp.compiler.loop;

import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.pass.Folder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop whose last block decides, from a counter and a fixed bound, whether it goes round again. */
final class CountedLoop {
    final Block preheader;
    final Block latch;

    /** It goes on while {@code counter + lead} stands in the relation to the bound: on its left, unless mirrored. */
    private record Test(Op relation, Instr counter, int lead, Instr bound, boolean mirrored) {}

    private final Test test;
    private final int step;

    private CountedLoop(Block preheader, Block latch, Test test, int step) {
        this.preheader = preheader;
        this.latch = latch;
        this.test = test;
        this.step = step;
    }

    /** Null for any other loop. The function's invariants have been hoisted. */
    static @Nullable CountedLoop of(Loop loop) {
        Block preheader = preheaderOf(loop);
        Instr branch = loop.latches().getFirst().terminator();
        if (preheader == null || branch.op() != Op.BRANCH || !branch.arg(0).op().isComparison()) {
            return null;
        }
        Instr comparison = branch.arg(0);
        boolean onTrue = branch.blocks().getFirst() == loop.header();
        for (int i = 0; i < 2 && !loop.contains(branch.blocks().get(onTrue ? 1 : 0)); i++) {
            Instr tested = comparison.arg(i);
            boolean leads = tested.op() == Op.ADD && tested.arg(1).isConstant();
            Instr counter = leads ? tested.arg(0) : tested;
            Instr step = stepOf(counter, loop);
            if (step != null && step.isConstant() && isInvariant(comparison.arg(1 - i), loop)) {
                Op relation = onTrue ? comparison.op() : opposite(comparison.op());
                int lead = leads ? (int) tested.arg(1).immediate() : 0;
                Test test = new Test(relation, counter, lead, comparison.arg(1 - i), (i == 1) == onTrue);
                return ends(test, (int) step.immediate())
                        ? new CountedLoop(preheader, branch.block(), test, (int) step.immediate())
                        : null;
            }
        }
        return null;
    }

    /** Null unless the loop has phis, one way in and one way round. */
    static @Nullable Block preheaderOf(Loop loop) {
        List<Instr> phis = loop.header().phis();
        if (loop.latches().size() != 1 || phis.isEmpty() || phis.getFirst().argCount() != 2) {
            return null;
        }
        return phis.getFirst()
                .blocks()
                .get(1 - phis.getFirst().indexOf(loop.latches().getFirst()));
    }

    static boolean isInvariant(Instr value, Loop loop) {
        return !value.hasBlock() || !loop.contains(value.block());
    }

    /** The invariant that each trip adds to a phi of the header, or null. */
    static @Nullable Instr stepOf(Instr value, Loop loop) {
        if (value.op() == Op.PHI && value.block() == loop.header()) {
            Instr next = value.incoming(loop.latches().getFirst());
            for (int i = 0; next.op() == Op.ADD && i < 2; i++) {
                if (next.arg(i) == value && isInvariant(next.arg(1 - i), loop)) {
                    return next.arg(1 - i);
                }
            }
        }
        return null;
    }

    /** Of the same operands in the other order. */
    private static Op opposite(Op relation) {
        return switch (relation) {
            case EQ -> Op.NE;
            case NE -> Op.EQ;
            case LT_S -> Op.LE_S;
            case LE_S -> Op.LT_S;
            case LT_U -> Op.LE_U;
            default -> Op.LT_U;
        };
    }

    /** An unsigned counter may step over its bound and wrap. For a signed one, C leaves that undefined. */
    private static boolean ends(Test test, int step) {
        if (step == Integer.MIN_VALUE || Integer.bitCount(Math.abs(step)) != 1) {
            return false;
        }
        return switch (test.relation) {
            case NE -> true;
            case LT_S, LE_S -> test.mirrored == (step < 0);
            case LT_U, LE_U -> test.mirrored == (step < 0) && Math.abs(step) == 1;
            default -> false;
        };
    }

    /** Computes in the preheader how often the body runs, which is at least once. */
    Instr trips(Function function) {
        Folder folder = new Folder(function);
        Builder out = new Builder(function, preheader);
        Instr first = folder.make(preheader, Op.ADD, Type.I32, test.counter.incoming(preheader), out.i32(test.lead));
        Instr low = step > 0 ? first : test.bound;
        Instr high = step > 0 ? test.bound : first;
        boolean inclusive = test.relation == Op.LE_S || test.relation == Op.LE_U;
        if (test.relation != Op.NE && !inclusive) {
            high = folder.make(preheader, test.relation == Op.LT_S ? Op.MAX_S : Op.MAX_U, Type.I32, high, low);
        }
        Instr distance = folder.make(preheader, Op.SUB, Type.I32, high, low);
        Instr rounded =
                folder.make(preheader, Op.ADD, Type.I32, distance, out.i32(Math.abs(step) - (inclusive ? 0 : 1)));
        Instr more = folder.make(preheader, Op.SHR_U, Type.I32, rounded, out.i32(Integer.numberOfTrailingZeros(step)));
        Instr trips = folder.make(preheader, Op.ADD, Type.I32, more, out.i32(1));
        return inclusive ? out.select(out.op(test.relation, low, high), trips, out.i32(1)) : trips;
    }
}
