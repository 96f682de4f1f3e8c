package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.pacdsp.compiler.loop.LoopExit;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.compiler.lower.Ranges;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/**
 * Kernel vectorization. Beside each loop over work-items it puts one that does 2, 4 or 8 of them a trip, half on each
 * cluster. The scalar loop does those that are left at the end of a row, and any that disagree at a branch.
 */
public final class Vectorizer {
    private static final int MOST_LANES = 8;

    /** A kernel's private variables are multiplied by the lanes up to this size. */
    private static final int MOST_PRIVATE_BYTES = 1024;

    /** Both arms of a branch are run if they have no more than this, where that is the price of running in step. */
    private static final int DIVERGENT_BUDGET = 96;

    private final Function function;
    private final ItemLoop items;
    private final Block header;
    private final Map<Instr, Integer> carried = new LinkedHashMap<>();
    private final Builder out;

    private Vectorizer(Function function, ItemLoop items) {
        this.function = function;
        this.items = items;
        header = items.loop.header();
        out = new Builder(function, header);
    }

    /**
     * Before serialization, gives neighbouring work-items private variables of their own, which it would otherwise
     * do only for a kernel with barriers. Returns false if they are too large, or if nothing could run in step anyway.
     */
    public static boolean separatePrivateMemory(Function kernel) {
        boolean obstacles = false;
        for (Block block : kernel.blocks()) {
            for (Instr instr : block.body()) {
                if (instr.op() == Op.BARRIER) {
                    return true;
                }
                obstacles |= Intrinsics.isRealCall(instr) || instr.op() == Op.ATOMIC;
            }
        }
        if (obstacles || Layout.segmentBytes(kernel.variables(), Space.PRIVATE) > MOST_PRIVATE_BYTES) {
            return false;
        }
        Map<Variable, Variable> multiplied = new HashMap<>();
        kernel.variables()
                .replaceAll(one -> one.space() != Space.PRIVATE
                        ? one
                        : multiplied.computeIfAbsent(
                                one,
                                _ -> new Variable(
                                        one.name(), one.space(), MOST_LANES * strideOf(one), one.alignment())));
        for (Block block : kernel.blocks()) {
            Builder code = new Builder(kernel, block);
            for (Instr instr : block.takeBody()) {
                Variable all = instr.op() == Op.ADDRESS_OF ? multiplied.get(instr.variable()) : null;
                if (all == null) {
                    block.append(instr);
                } else {
                    Instr lane = code.op(Op.AND, code.query(Op.LOCAL_ID, 0), code.i32(MOST_LANES - 1));
                    instr.replaceWith(code.op(Op.ADD, code.addressOf(all), code.op(Op.MUL, lane, code.i32((int)
                            strideOf(instr.variable())))));
                }
            }
        }
        return true;
    }

    private static long strideOf(Variable variable) {
        return Math.ceilDiv(variable.size(), variable.alignment()) * variable.alignment();
    }

    /**
     * How much if-conversion each branch is worth in the loops that may be vectorized. A test of the ids against
     * bounds stays a branch, since guarded accesses cannot be packed.
     */
    public static ToIntFunction<Block> budgets(Function function, List<Instr> counters, int usual) {
        Map<Block, Integer> budgets = new HashMap<>();
        for (ItemLoop items : ItemLoop.find(function, counters)) {
            for (Block block : items.isPromising() ? items.loop.blocks() : List.<Block>of()) {
                if (items.mayPart(block)) {
                    budgets.put(block, items.isWorthBettingOn(block) ? -1 : DIVERGENT_BUDGET);
                }
            }
        }
        return block -> budgets.getOrDefault(block, usual);
    }

    /** The function's invariants have been hoisted. It is left with slots. Returns the cluster of each vector store. */
    public static Map<Instr, Integer> run(Function function, List<Instr> counters) {
        Map<Instr, Integer> laneClusters = new HashMap<>();
        Map<Block, List<Instr>> users = LoopExit.outsideUsers(function);
        Ranges ranges = new Ranges();
        ranges.note(new Cfg(function).reversePostorder());
        for (ItemLoop items : ItemLoop.find(function, counters)) {
            if (items.canRunInStep()) {
                new Vectorizer(function, items)
                        .vectorize(new LoopExit(function, items.loop, users), ranges, laneClusters);
            }
        }
        return laneClusters;
    }

    private void vectorize(LoopExit exit, Ranges ranges, Map<Instr, Integer> laneClusters) {
        Block latch = items.latch();
        Block preheader = items.counter.blocks().get(1 - items.counter.indexOf(latch));
        Instr rowLength = latch.terminator().arg(0).arg(1);
        int width = items.width();

        Packing packing = new Packing(items.all, exit.values(), items.shapes, ranges, width);
        Widener widener = new Widener(function, items.loop, items.shapes, packing, width, laneClusters);
        Block check = function.newBlock();
        Block tail = function.newBlock();
        Block parted = function.newBlock();
        Block scalar = function.newBlock();
        int limit = function.newSlot(Type.I32);

        out.moveTo(preheader);
        for (Instr phi : header.phis()) {
            carried.put(phi, function.newSlot(phi.type()));
        }
        carried.forEach((phi, slot) -> out.set(slot, phi.incoming(preheader)));
        Instr lastStart = out.op(Op.ADD, rowLength, out.i32(1 - width));
        preheader.retarget(header, check);
        out.moveTo(check);
        out.branch(out.op(Op.LT_S, position(), lastStart), widener.copyOf(header), tail);

        out.moveTo(widener.copyOf(header));
        carried.forEach((phi, slot) -> widener.lanes.defineFirst(phi, out.get(slot)));
        widener.run(parted);
        out.moveTo(widener.copyOf(latch));
        endTrip(exit, value -> widener.lanes.lane(value, width - 1));
        out.branch(out.op(Op.LT_S, position(), lastStart), widener.copyOf(header), tail);

        out.moveTo(tail);
        out.set(limit, rowLength);
        out.branch(out.op(Op.LT_S, position(), rowLength), scalar, exit.block);
        out.moveTo(parted);
        out.set(limit, out.op(Op.ADD, position(), out.i32(width)));
        out.jump(scalar);
        resumeScalarLoop(
                preheader,
                scalar,
                limit,
                exit,
                items.loop.blocks().stream().anyMatch(items::mayPart) ? check : exit.block);
    }

    private Instr position() {
        return out.get(Objects.requireNonNull(carried.get(items.counter)));
    }

    /** Leaves what the trip's last work-item would. */
    private void endTrip(LoopExit exit, UnaryOperator<Instr> lastItem) {
        exit.deliver(out, lastItem);
        carried.forEach((phi, slot) -> out.set(slot, lastItem.apply(phi.incoming(items.latch()))));
    }

    private void resumeScalarLoop(Block preheader, Block scalar, int limit, LoopExit exit, Block afterwards) {
        out.moveTo(scalar);
        header.renamePredecessor(preheader, scalar);
        carried.forEach((phi, slot) -> phi.setArg(phi.indexOf(scalar), out.get(slot)));
        out.jump(header);

        Block latch = items.latch();
        out.moveTo(latch);
        endTrip(exit, value -> value);
        latch.terminator().setArg(0, out.op(Op.LT_S, position(), out.get(limit)));
        latch.retarget(exit.block, afterwards);
    }
}
