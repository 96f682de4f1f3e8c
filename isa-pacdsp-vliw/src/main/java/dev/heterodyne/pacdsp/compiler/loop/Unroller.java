package dev.heterodyne.pacdsp.compiler.loop;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Unrolls short loops that only read, such as sums. One trip then hides the latency of its loads, and neighbouring
 * loads can be merged. The loop as it was does the trips that are left over.
 */
public final class Unroller {
    private static final int MOST_INSTRUCTIONS = 200;
    private static final int USUAL_FACTOR = 4;

    private final Function function;
    private final Block body;
    private final Map<Instr, Integer> carried = new LinkedHashMap<>();

    private Unroller(Function function, Block body) {
        this.function = function;
        this.body = body;
    }

    /** The function's invariants have been hoisted. It is left with slots. */
    public static void run(Function function) {
        Map<Block, List<Instr>> users = LoopExit.outsideUsers(function);
        Cfg cfg = new Cfg(function);
        for (Loop loop : new Loops(cfg, new Dominators(cfg)).all()) {
            int factor = loop.blocks().size() == 1 ? factorFor(loop.header()) : 1;
            CountedLoop counted = factor > 1 ? CountedLoop.of(loop) : null;
            if (counted != null) {
                new Unroller(function, loop.header()).unroll(new LoopExit(function, loop, users), counted, factor);
            }
        }
    }

    private static int factorFor(Block body) {
        int factor = 1;
        for (Instr instr : body.body()) {
            if (instr.op() == Op.LOAD) {
                factor = Math.max(
                        factor, Math.max(USUAL_FACTOR, Long.BYTES / instr.cell().bytes()));
            } else if (!Intrinsics.isPure(instr) && instr != body.terminator()) {
                return 1;
            }
        }
        return Math.min(
                factor, Integer.highestOneBit(MOST_INSTRUCTIONS / body.body().size()));
    }

    private void unroll(LoopExit exit, CountedLoop counted, int factor) {
        Instr trips = counted.trips(function);

        exit.deliver(new Builder(function, body), value -> value);
        Block unrolled = function.newBlock();
        Block between = function.newBlock();
        Block remainder = function.newBlock();
        int rounds = function.newSlot(Type.I32);

        Builder out = new Builder(function, counted.preheader);
        counted.preheader.body().removeLast();
        for (Instr phi : body.phis()) {
            int slot = function.newSlot(phi.type());
            carried.put(phi, slot);
            out.set(slot, phi.incoming(counted.preheader));
        }
        out.set(rounds, out.op(Op.SHR_U, trips, out.i32(Integer.numberOfTrailingZeros(factor))));
        out.branch(out.op(Op.NE, out.get(rounds), out.i32(0)), unrolled, remainder);

        out.moveTo(unrolled);
        for (int i = 0; i < factor; i++) {
            copyTrip(out);
        }
        out.set(rounds, out.op(Op.ADD, out.get(rounds), out.i32(-1)));
        out.branch(out.op(Op.NE, out.get(rounds), out.i32(0)), unrolled, between);

        out.moveTo(between);
        out.branch(out.op(Op.NE, out.op(Op.AND, trips, out.i32(factor - 1)), out.i32(0)), remainder, exit.block);

        out.moveTo(remainder);
        body.renamePredecessor(counted.preheader, remainder);
        carried.forEach((phi, slot) -> phi.setArg(phi.indexOf(remainder), out.get(slot)));
        out.jump(body);
    }

    private void copyTrip(Builder out) {
        Map<Instr, Instr> copies = new HashMap<>();
        carried.forEach((phi, slot) -> copies.put(phi, out.get(slot)));
        for (Instr instr : body.body().subList(0, body.body().size() - 1)) {
            Instr[] args = instr.args();
            Arrays.setAll(args, i -> copies.getOrDefault(args[i], args[i]));
            out.setLocation(instr.location());
            copies.put(instr, out.emit(instr.op(), instr.type(), instr.immediate(), instr.detail(), args));
        }
        carried.forEach((phi, slot) -> out.set(slot, copies.getOrDefault(phi.incoming(body), phi.incoming(body))));
    }
}
