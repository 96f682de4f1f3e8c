package dev.heterodyne.ncube.isa;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An opcode and its operands, the source first. */
public record Instruction(Opcode opcode, List<Operand> operands) {
    public Instruction(Opcode opcode, Operand... operands) {
        this(opcode, List.of(operands));
    }

    public Operation operation() {
        return opcode.operation;
    }

    public Operand operand(int index) {
        return operands.get(index);
    }

    /** Why the processor would refuse it, or null. */
    public @Nullable String flaw() {
        for (int i = 0; i < operands.size(); i++) {
            boolean written = opcode.use(i) == Operation.Use.WRITE || opcode.use(i) == Operation.Use.MODIFY;
            if (written && operand(i).mode() == Operand.Mode.CONSTANT) {
                return "the destination of " + opcode + " is a constant";
            }
        }
        return operation().isRepeat() && operand(0).mode() != Operand.Mode.REGISTER
                ? "the count of " + opcode + " is not in a register"
                : null;
    }

    /** Modelled: the opcode's own, and one for each word that an operand moves to or from memory. */
    public int cycles() {
        int cycles = opcode.cycles;
        for (int i = 0; i < operands.size(); i++) {
            Operand.Mode mode = operand(i).mode();
            cycles += accesses(i) * Math.ceilDiv(opcode.type(i).bytes, Integer.BYTES);
            cycles += mode == Operand.Mode.OFFSET_INDIRECT || mode == Operand.Mode.INCREMENT_INDIRECT ? 1 : 0;
        }
        return cycles;
    }

    /** What its operands read from memory and write there. */
    public int bytesMoved() {
        int bytes = 0;
        for (int i = 0; i < operands.size(); i++) {
            bytes += accesses(i) * opcode.type(i).bytes;
        }
        return bytes;
    }

    private int accesses(int index) {
        Operation.Use use = opcode.use(index);
        return !operand(index).isInMemory() || use == Operation.Use.ADDRESS ? 0 : use == Operation.Use.MODIFY ? 2 : 1;
    }

    /** Where the first operand of an instruction at some address leads, or -1 if that depends on the node's state. */
    public long fixedTarget(long address) {
        Operand operand = operand(0);
        boolean offset = operand.mode() == Operand.Mode.OFFSET;
        if (operand.mode() == Operand.Mode.CONSTANT || (offset && operand.register() == Operand.PC)) {
            return Integer.toUnsignedLong((int) (address + operand.value()));
        }
        return offset && operand.register() == Operand.NO_BASE ? Integer.toUnsignedLong((int) operand.value()) : -1;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",", opcode + " ", "").setEmptyValue(opcode.toString());
        for (int i = 0; i < operands.size(); i++) {
            text.add(OperandSyntax.print(operand(i), opcode.type(i)));
        }
        return text.toString();
    }
}
