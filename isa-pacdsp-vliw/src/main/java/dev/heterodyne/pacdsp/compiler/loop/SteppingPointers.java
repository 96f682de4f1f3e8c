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
import dev.heterodyne.core.pass.Folder;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Strength reduction: a base that each trip moves by the same amount becomes a pointer of its own. */
public final class SteppingPointers {
    /** Each takes a register for the whole loop. */
    private static final int MOST_POINTERS = 16;

    private static final int DEEPEST = 12;

    private record Progression(Instr start, Instr step) {}

    private final Function function;
    private final Folder folder;
    private final Loop loop;
    private final Block preheader;
    private final Map<Instr, Optional<Progression>> known = new HashMap<>();

    private SteppingPointers(Function function, Loop loop, Block preheader) {
        this.function = function;
        this.loop = loop;
        this.preheader = preheader;
        folder = new Folder(function);
    }

    /** The function's addresses have their {@link AddressForms form}, and its invariants have been hoisted. */
    public static void run(Function function) {
        Cfg cfg = new Cfg(function);
        for (Loop loop : new Loops(cfg, new Dominators(cfg)).all()) {
            Block preheader = CountedLoop.preheaderOf(loop);
            if (preheader != null && loop.children().isEmpty() && !LoopBranches.calls(loop)) {
                new SteppingPointers(function, loop, preheader).reduce();
            }
        }
    }

    private void reduce() {
        Map<Instr, Progression> bases = new LinkedHashMap<>();
        for (Block block : loop.blocks()) {
            for (Instr instr : block.body()) {
                Instr base = Intrinsics.isLoadOrStore(instr)
                        ? AddressForms.baseOf(Intrinsics.addressHolder(instr).arg(0))
                        : null;
                if (base != null
                        && base.op() != Op.PHI
                        && !CountedLoop.isInvariant(base, loop)
                        && bases.size() < MOST_POINTERS) {
                    progressionOf(base, 0).ifPresent(progression -> bases.put(base, progression));
                }
            }
        }
        Block latch = loop.latches().getFirst();
        bases.forEach((base, progression) -> {
            Instr pointer = new Builder(function, loop.header()).phi(Type.I32);
            pointer.addIncoming(preheader, progression.start);
            Builder end = new Builder(function, latch);
            end.setLocation(base.location());
            pointer.addIncoming(latch, end.op(Op.ADD, pointer, progression.step));
            base.replaceWith(pointer);
        });
    }

    private Optional<Progression> progressionOf(Instr value, int depth) {
        Optional<Progression> progression = known.get(value);
        if (progression == null) {
            progression = depth > DEEPEST ? Optional.empty() : derive(value, depth + 1);
            known.put(value, progression);
        }
        return progression;
    }

    private Optional<Progression> derive(Instr value, int depth) {
        Instr step = CountedLoop.stepOf(value, loop);
        if (step != null) {
            return Optional.of(new Progression(value.incoming(preheader), step));
        } else if (CountedLoop.isInvariant(value, loop)) {
            return Optional.of(new Progression(value, function.constant(Type.I32, 0)));
        }
        Op op = value.op();
        if (op != Op.ADD && op != Op.SUB && op != Op.MUL && op != Op.SHL) {
            return Optional.empty();
        }
        return progressionOf(value.arg(0), depth)
                .flatMap(a -> progressionOf(value.arg(1), depth).flatMap(b -> combine(op, a, b)));
    }

    private Optional<Progression> combine(Op op, Progression a, Progression b) {
        Instr step;
        if (op == Op.ADD || op == Op.SUB) {
            step = before(op, a.step, b.step);
        } else if (b.step.isConstant(0)) {
            step = before(op, a.step, b.start);
        } else if (a.step.isConstant(0) && op == Op.MUL) {
            step = before(op, a.start, b.step);
        } else {
            return Optional.empty();
        }
        return Optional.of(new Progression(before(op, a.start, b.start), step));
    }

    private Instr before(Op op, Instr a, Instr b) {
        return folder.make(preheader, op, Type.I32, a, b);
    }
}
