package dev.heterodyne.ncube.codegen;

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
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.HoistInvariants;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The node has no indexed mode. So an address that moves evenly through a loop gets a pointer of its own, which accesses
 * that differ by a constant or a symbol share. Of any other address, the part that does not change is set apart.
 */
final class LoopAddresses {
    private static final int DEEPEST_PRODUCT = 3;

    /** A value that starts somewhere and grows by a step in each turn. Both are computed before the loop. */
    private record Progression(Instr start, Instr step) {}

    private final Loop loop;
    private final Builder before;
    private final Map<Map<Instr, Integer>, Instr> pointers = new HashMap<>();

    private LoopAddresses(Cfg cfg, Loop loop) {
        this.loop = loop;
        before = new Builder(cfg.function(), cfg.predecessors(loop.header()).getFirst());
    }

    /** Returns whether the function has a loop. What it leaves is for the optimiser to tidy. */
    static boolean run(Function function, Set<Variable> locals) {
        HoistInvariants.run(function);
        Cfg cfg = new Cfg(function);
        Loops loops = new Loops(cfg, new Dominators(cfg));
        Map<Loop, LoopAddresses> passes = new HashMap<>();
        for (Block block : cfg.reversePostorder()) {
            Loop loop = loops.loopOf(block);
            if (loop != null) {
                LoopAddresses pass = passes.computeIfAbsent(loop, _ -> new LoopAddresses(cfg, loop));
                Builder here = new Builder(function, block);
                for (Instr instr : block.takeBody()) {
                    if (instr.op().accessesMemory() && pass.varies(instr.arg(0))) {
                        here.setLocation(instr.location());
                        instr.setArg(0, pass.rewrite(LinearSum.of(instr.arg(0)), here, locals));
                    }
                    block.append(instr);
                }
            }
        }
        for (Loop loop : loops.all()) {
            for (Block latch : loop.latches()) {
                Objects.requireNonNull(passes.get(loop)).testAfterStep(latch);
            }
        }
        return !passes.isEmpty();
    }

    /** An end that tests a counter's old value would keep that in a register beside the new one. */
    private void testAfterStep(Block latch) {
        Instr end = latch.terminator();
        Instr test = end.op() == Op.BRANCH ? end.arg(0) : end;
        for (int side = 0; side < 2 && (test.op() == Op.EQ || test.op() == Op.NE); side++) {
            Instr counter = test.arg(side);
            Instr last = test.arg(1 - side);
            Instr next = loop.header().phis().contains(counter) ? counter.incoming(latch) : counter;
            if (next.op() == Op.ADD && next.arg(0) == counter && !varies(next.arg(1)) && !varies(last)) {
                Instr bound = before.op(Op.ADD, last, next.arg(1));
                end.setArg(0, new Builder(before.function(), latch).op(test.op(), next, bound));
            }
        }
    }

    private boolean varies(Instr value) {
        return value.hasBlock() && loop.contains(value.block());
    }

    private Instr rewrite(LinearSum address, Builder here, Set<Variable> locals) {
        Instr symbol = here.i32(0);
        for (Map.Entry<Instr, Integer> term : address.terms.entrySet()) {
            Instr value = term.getKey();
            if (value.op() == Op.ADDRESS_OF && term.getValue() == 1 && !locals.contains(value.variable())) {
                symbol = value;
            }
        }
        address.terms.remove(symbol);
        Instr base = pointers.containsKey(address.terms) ? pointers.get(address.terms) : newPointer(address.terms);
        if (base == null) {
            Map<Instr, Integer> varying = new LinkedHashMap<>(address.terms);
            varying.keySet().removeIf(value -> !varies(value));
            address.terms.keySet().removeAll(varying.keySet());
            base = here.op(Op.ADD, LinearSum.emit(here, varying), LinearSum.emit(before, address.terms));
        }
        return here.op(Op.ADD, here.op(Op.ADD, base, symbol), here.i32(address.constant));
    }

    private @Nullable Instr newPointer(Map<Instr, Integer> terms) {
        boolean isPlain = terms.size() == 1
                && terms.containsValue(1)
                && terms.keySet().iterator().next().op() == Op.PHI;
        boolean moves = terms.keySet().stream().anyMatch(this::varies);
        Progression progression = isPlain || !moves ? null : progressionOf(terms, DEEPEST_PRODUCT);
        if (progression == null) {
            return null;
        }
        Instr pointer = new Builder(before.function(), loop.header()).phi(Type.I32);
        pointer.addIncoming(before.block(), progression.start);
        for (Block latch : loop.latches()) {
            pointer.addIncoming(latch, new Builder(before.function(), latch).op(Op.ADD, pointer, progression.step));
        }
        pointers.put(terms, pointer);
        return pointer;
    }

    private @Nullable Progression progressionOf(Map<Instr, Integer> terms, int depth) {
        Map<Instr, Integer> starts = new LinkedHashMap<>();
        Map<Instr, Integer> steps = new LinkedHashMap<>();
        for (Map.Entry<Instr, Integer> term : terms.entrySet()) {
            Progression part = progressionOf(term.getKey(), depth);
            if (part == null) {
                return null;
            }
            starts.merge(part.start, term.getValue(), Integer::sum);
            steps.merge(part.step, term.getValue(), Integer::sum);
        }
        return new Progression(LinearSum.emit(before, starts), LinearSum.emit(before, steps));
    }

    private @Nullable Progression progressionOf(Instr value, int depth) {
        if (!varies(value)) {
            return new Progression(value, before.i32(0));
        } else if (value.op() == Op.PHI && value.block() == loop.header()) {
            return inductionOf(value);
        } else if (value.op() != Op.MUL || depth == 0 || (varies(value.arg(0)) && varies(value.arg(1)))) {
            return null;
        }
        int side = varies(value.arg(0)) ? 0 : 1;
        LinearSum factor = LinearSum.of(value.arg(side));
        Progression inner = progressionOf(factor.terms, depth - 1);
        if (inner == null) {
            return null;
        }
        Instr start = before.op(Op.ADD, inner.start, before.i32(factor.constant));
        Instr scale = value.arg(1 - side);
        return new Progression(before.op(Op.MUL, start, scale), before.op(Op.MUL, inner.step, scale));
    }

    private @Nullable Progression inductionOf(Instr phi) {
        Instr next = phi.incoming(loop.latches().getFirst());
        LinearSum step = LinearSum.of(next);
        if (loop.latches().stream().anyMatch(latch -> phi.incoming(latch) != next)
                || !step.terms.remove(phi, 1)
                || step.terms.keySet().stream().anyMatch(this::varies)) {
            return null;
        }
        return new Progression(
                phi.incoming(before.block()),
                before.op(Op.ADD, LinearSum.emit(before, step.terms), before.i32(step.constant)));
    }
}
