package dev.heterodyne.core.interp;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Liveness;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.launch.PreparedKernel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.Map;

/** Turns a function into the interpreter's {@link Code}. */
final class Flattener {
    private final Function function;
    private final PreparedKernel kernel;
    private final Map<Function, Code> callees;
    private final Cfg cfg;
    private final int[] blockStarts;

    /** For each value, one more than its index in the frame. */
    private final int[] places;

    private final long[] frame;
    private int frameSize;
    private int savedValues;
    private int phiValues;

    private Flattener(Function function, PreparedKernel kernel, Map<Function, Code> callees) {
        this.function = function;
        this.kernel = kernel;
        this.callees = callees;
        cfg = new Cfg(function);
        blockStarts = new int[function.blockLimit()];
        places = new int[function.instrLimit()];
        frame = new long[function.instrLimit() + 1];
    }

    static Code flatten(PreparedKernel kernel) {
        return new Flattener(kernel.function(), kernel, new IdentityHashMap<>()).run();
    }

    private Code run() {
        for (Instr param : function.params()) {
            place(param);
        }
        int count = 0;
        for (Block block : cfg.reversePostorder()) {
            blockStarts[block.id()] = count;
            count += block.body().size();
            phiValues = Math.max(phiValues, block.phis().size());
        }
        Step[] steps = new Step[count];
        Liveness liveness = function.isKernel() && kernel.hasBarriers() ? new Liveness(cfg) : null;
        for (Block block : cfg.reversePostorder()) {
            int index = blockStarts[block.id()];
            for (Instr instr : block.body()) {
                steps[index++] = step(instr);
            }
            if (liveness != null) {
                findSavedValues(block, steps, liveness);
            }
        }
        // Absent operands read index 0, so there has to be one.
        return new Code(steps, Arrays.copyOf(frame, frameSize + 1), savedValues, phiValues);
    }

    private int place(Instr value) {
        if (places[value.id()] == 0) {
            frame[frameSize] = value.isConstant() ? value.immediate() : 0;
            places[value.id()] = ++frameSize;
        }
        return places[value.id()] - 1;
    }

    private Step step(Instr instr) {
        Step step = new Step(instr);
        step.result = instr.type() == Type.VOID ? 0 : place(instr);
        step.a = instr.argCount() > 0 ? place(instr.arg(0)) : 0;
        step.b = instr.argCount() > 1 ? place(instr.arg(1)) : 0;
        step.c = instr.argCount() > 2 ? place(instr.arg(2)) : 0;
        switch (instr.op()) {
            case LOAD, STORE, ATOMIC -> {
                step.cell = instr.cell();
                step.space = instr.space();
                step.extent = kernel.extents().extentOf(instr);
            }
            case ADDRESS_OF -> step.extent = kernel.layout().extentOf(instr.variable());
            case JUMP -> step.taken = edge(instr.block(), 0);
            case BRANCH -> {
                step.taken = edge(instr.block(), 0);
                step.notTaken = edge(instr.block(), 1);
            }
            case CALL -> link(step);
            default -> {}
        }
        return step;
    }

    private void link(Step call) {
        Function callee = call.instr.callee();
        Code code = callees.get(callee);
        if (code == null) {
            code = new Flattener(callee, kernel, callees).run();
            callees.put(callee, code);
        }
        phiValues = Math.max(phiValues, code.phiValues());
        call.callee = code;
        call.values = new int[call.instr.argCount()];
        for (int i = 0; i < call.values.length; i++) {
            call.values[i] = place(call.instr.arg(i));
        }
    }

    private Step.Edge edge(Block from, int successor) {
        Block to = from.successors().get(successor);
        Step.Edge edge = new Step.Edge();
        edge.target = blockStarts[to.id()];
        edge.sources = new int[to.phis().size()];
        edge.destinations = new int[edge.sources.length];
        for (int i = 0; i < edge.sources.length; i++) {
            edge.sources[i] = place(to.phis().get(i).incoming(from));
            edge.destinations[i] = place(to.phis().get(i));
        }
        if (cfg.position(to) <= cfg.position(from)) {
            Location last = lastLocation(from);
            edge.poll = last.isKnown() ? last : lastLocation(to);
        }
        return edge;
    }

    private static Location lastLocation(Block block) {
        int index = block.body().size() - 1;
        while (index > 0 && !block.body().get(index).location().isKnown()) {
            index--;
        }
        return block.body().get(index).location();
    }

    private void findSavedValues(Block block, Step[] steps, Liveness liveness) {
        BitSet liveOut = liveness.liveOut(block);
        BitSet live = new BitSet();
        for (int id = liveOut.nextSetBit(0); id >= 0; id = liveOut.nextSetBit(id + 1)) {
            live.set(place(liveness.value(id)));
        }
        for (int i = block.body().size() - 1; i >= 0; i--) {
            Step step = steps[blockStarts[block.id()] + i];
            if (step.kind == Step.BARRIER) {
                step.values = toArray(live);
                savedValues = Math.max(savedValues, step.values.length);
            } else if (step.type != Type.VOID) {
                live.clear(step.result);
            }
            for (int arg = 0; arg < step.instr.argCount(); arg++) {
                if (!step.instr.arg(arg).isConstant()) {
                    live.set(place(step.instr.arg(arg)));
                }
            }
        }
    }

    private static int[] toArray(BitSet set) {
        int[] members = new int[set.cardinality()];
        int member = -1;
        for (int i = 0; i < members.length; i++) {
            member = set.nextSetBit(member + 1);
            members[i] = member;
        }
        return members;
    }
}
