package dev.heterodyne.ncube.codegen;

import dev.heterodyne.compiler.lower.PlainUnit;
import dev.heterodyne.compiler.narrow.Halves;
import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.analysis.Loops;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a prepared function into steps on virtual registers. It goes backward, so that it meets every use of a value
 * before the value itself, and leaves out what its users have taken in.
 */
final class Selector {
    /** The symbol of a word that holds the upper half of every shared address. */
    static final String WINDOW = "__window";

    private final Function function;
    private final List<Block> order;
    private final Loops loops;
    private final StepWriter out;
    private final Conditions conditions;
    private final ValueSelector values;
    private final List<List<Step>> reversed = new ArrayList<>();
    private final int parameterBytes;
    private int outgoingBytes;

    /**
     * A function's code.
     *
     * @param outgoingBytes the room that the arguments of its calls need
     */
    record Selection(List<Step> steps, List<Virtual> virtuals, int outgoingBytes) {}

    private Selector(Function function, List<Variable> locals) {
        this.function = function;
        Cfg cfg = new Cfg(function);
        order = cfg.reversePostorder();
        loops = new Loops(cfg, new Dominators(cfg));
        out = new StepWriter(function, locals);
        conditions = new Conditions(out);
        values = new ValueSelector(out, conditions, loops);
        int bytes = 0;
        for (Instr param : function.params()) {
            bytes += Convention.typeOf(param.type()).bytes;
        }
        parameterBytes = bytes;
    }

    static Selection select(Function function, List<Variable> locals) {
        Selector selector = new Selector(function, locals);
        for (int i = selector.order.size() - 1; i >= 0; i--) {
            selector.selectBlock(i);
        }
        selector.receiveArguments();
        List<Step> steps = new ArrayList<>();
        selector.reversed.reversed().forEach(steps::addAll);
        return new Selection(steps, selector.out.virtuals, selector.outgoingBytes);
    }

    private void receiveArguments() {
        reversed.add(out.begin(function.entry().terminator(), 0));
        int offset = 0;
        for (Instr param : function.params()) {
            if (out.isWanted(param)) {
                Slot slot = Slot.argumentAt(offset);
                out.home(param).slot = slot;
                out.add(new Step.Perform(
                        Opcode.of(Operation.MOV, Convention.typeOf(param.type())),
                        List.of(new Argument.InFrame(slot, 0), new Argument.Direct(out.home(param))),
                        Location.UNKNOWN,
                        0));
            }
            offset += Convention.typeOf(param.type()).bytes;
        }
    }

    private void selectBlock(int position) {
        Block block = order.get(position);
        int depth = loops.depth(block);
        reversed.add(out.begin(block.terminator(), depth));
        leave(block, position + 1 < order.size() ? order.get(position + 1) : null);
        Set<Instr> late = out.folding.lateSteps(block);
        List<Instr> body = new ArrayList<>(block.body().subList(0, block.body().size() - 1));
        body.removeAll(late);
        // The test of the loop's end reads its operands at the branch, and so after these.
        body.addAll(late);
        for (Instr instr : body.reversed()) {
            if (out.isWanted(instr) || Folding.changesMemory(instr)) {
                reversed.add(out.begin(instr, depth));
                select(instr);
            }
        }
        reversed.add(List.of(new Step.Label(block.id())));
    }

    private void select(Instr instr) {
        if (instr.op() == Op.STORE) {
            values.store(instr);
        } else if (instr.op() != Op.CALL) {
            values.compute(instr, new Argument.Direct(out.home(instr)));
        } else if (Markers.isMarker(instr)) {
            expand(instr, out.home(instr));
        } else {
            call(instr);
        }
    }

    private void expand(Instr marker, Virtual home) {
        Function callee = marker.callee();
        Argument result = new Argument.Direct(home);
        if (callee == Markers.DIVIDE || callee == Markers.REMAINDER) {
            values.combine(callee == Markers.DIVIDE ? Operation.DIV : Operation.REM, marker, result);
        } else if (callee == Halves.JOIN) {
            out.move(Type.I32, out.source(marker.arg(0)), result);
            out.move(Type.I32, out.source(marker.arg(1)), new Argument.Direct(home, 1));
        } else if (callee == Halves.LOW || callee == Halves.HIGH) {
            out.move(Type.I32, half(marker.arg(0), callee == Halves.LOW ? 0 : 1), result);
        } else if (callee == Halves.WINDOW) {
            out.move(Type.I32, new Argument.Fixed(Operand.at(WINDOW)), result);
        } else {
            out.perform(Opcode.of(Operation.MOVA), new Argument.InFrame(Slot.argumentAt(parameterBytes), 0), result);
        }
    }

    private Argument half(Instr whole, int word) {
        return whole.isConstant()
                ? Argument.constant(Type.I32.canonical(whole.immediate() >> (Integer.SIZE * word)))
                : new Argument.Direct(out.home(whole), word);
    }

    private void call(Instr call) {
        boolean indirect = call.callee().name().equals(PlainUnit.INDIRECT_CALL);
        int offset = 0;
        for (int i = indirect ? 1 : 0; i < call.argCount(); i++) {
            Instr arg = call.arg(i);
            out.move(arg.type(), out.source(arg), new Argument.Fixed(Operand.offset(Operand.SP, offset)));
            offset += Convention.typeOf(arg.type()).bytes;
        }
        // Never none, so that a function that calls has a frame, which keeps the stack aligned.
        outgoingBytes = Math.max(outgoingBytes, Math.max(offset, Integer.BYTES));
        out.perform(
                Opcode.of(Operation.CALL),
                indirect
                        ? out.address(call.arg(0))
                        : new Argument.Fixed(Operand.at(call.callee().name())));
        if (out.isWanted(call)) {
            out.move(call.type(), Argument.register(Convention.RESULT), new Argument.Direct(out.home(call)));
        }
    }

    private void leave(Block block, @Nullable Block next) {
        Instr end = block.terminator();
        switch (end.op()) {
            case JUMP -> follow(block, end.blocks().getFirst());
            case BRANCH -> {
                int[] edges = {out.newLabel(), out.newLabel()};
                conditions.test(end.arg(0), edges[0], edges[1]);
                int last = end.blocks().getFirst() == next ? 0 : 1;
                for (int side : new int[] {1 - last, last}) {
                    out.place(edges[side]);
                    follow(block, end.blocks().get(side));
                }
            }
            case RETURN -> {
                if (end.argCount() > 0) {
                    out.move(end.arg(0).type(), out.source(end.arg(0)), Argument.register(Convention.RESULT));
                }
                out.add(new Step.Return());
            }
            default -> out.perform(Opcode.of(Operation.BKPT));
        }
    }

    /** Sets the phis through temporaries, since they change all at once. The allocator joins most of those away. */
    private void follow(Block from, Block to) {
        out.setDepth(Math.min(loops.depth(from), loops.depth(to)));
        List<Argument> incoming = new ArrayList<>();
        for (Instr phi : to.phis()) {
            Argument value = out.value(phi.incoming(from));
            if (value instanceof Argument.Direct) {
                Argument copy = new Argument.Direct(out.temporary(phi.type()));
                out.move(phi.type(), value, copy);
                value = copy;
            }
            incoming.add(value);
        }
        for (int i = 0; i < incoming.size(); i++) {
            Instr phi = to.phis().get(i);
            out.move(phi.type(), incoming.get(i), new Argument.Direct(out.home(phi)));
        }
        out.add(new Step.Jump(to.id()));
    }
}
