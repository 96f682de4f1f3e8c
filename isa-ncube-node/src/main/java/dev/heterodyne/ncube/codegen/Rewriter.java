package dev.heterodyne.ncube.codegen;

import dev.heterodyne.ncube.isa.DataType;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Puts the chosen registers and places in the frame into a function's steps, and drops the moves that then do nothing. */
final class Rewriter {
    private final Frame frame;
    private final List<Step> out = new ArrayList<>();

    private Rewriter(Frame frame) {
        this.frame = frame;
    }

    /** Every argument of the result is fixed. */
    static List<Step> rewrite(List<Step> steps, Frame frame) {
        Rewriter rewriter = new Rewriter(frame);
        for (Step step : steps) {
            if (step instanceof Step.Perform perform) {
                rewriter.rewrite(perform);
            } else {
                rewriter.out.add(step);
            }
        }
        return rewriter.out;
    }

    private void rewrite(Step.Perform step) {
        List<Argument> arguments = step.arguments();
        Operation operation = step.opcode().operation;
        if (operation == Operation.MOVA && arguments.get(0) instanceof Argument.Based sum) {
            Operand result = resolve(step, 1);
            if (placeOf(sum.base(), 0).equals(result)) {
                Operand addend = new Operand(Operand.Mode.CONSTANT, 0, sum.offset(), sum.symbol());
                emit(step, Opcode.of(Operation.ADD, DataType.WORD), addend, result);
                return;
            }
        }
        Operand[] operands = new Operand[arguments.size()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = resolve(step, i);
        }
        if (operation != Operation.MOV || !operands[0].equals(operands[1])) {
            emit(step, step.opcode(), operands);
        }
    }

    private Operand placeOf(Virtual virtual, int word) {
        Virtual leader = virtual.leader();
        return leader.register == Virtual.SPILLED
                ? frame.at(Objects.requireNonNull(leader.slot), Integer.BYTES * word)
                : Operand.register(leader.register + word);
    }

    private Operand resolve(Step.Perform step, int index) {
        return switch (step.arguments().get(index)) {
            case Argument.Fixed(Operand operand) -> operand;
            case Argument.Direct(Virtual value, int word) -> placeOf(value, word);
            case Argument.InFrame(Slot slot, int offset) -> frame.at(slot, offset);
            case Argument.Based(Virtual base, int offset, String symbol) -> {
                Operand place = placeOf(base, 0);
                if (place.isInMemory() && offset == 0 && symbol == null) {
                    yield new Operand(Operand.Mode.OFFSET_INDIRECT, Operand.SP, place.value());
                } else if (place.isInMemory()) {
                    emit(step, Opcode.of(Operation.MOV, DataType.WORD), place, Operand.register(index));
                }
                yield new Operand(Operand.Mode.OFFSET, place.isInMemory() ? index : place.register(), offset, symbol);
            }
        };
    }

    private void emit(Step.Perform origin, Opcode opcode, Operand... operands) {
        List<Argument> arguments = new ArrayList<>(operands.length);
        for (Operand operand : operands) {
            arguments.add(new Argument.Fixed(operand));
        }
        out.add(new Step.Perform(opcode, arguments, origin.location(), origin.depth()));
    }
}
