package dev.heterodyne.hsail.table;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Operand;

/**
 * An instruction that is one IR operation on its sources, in order. Where HSAIL leaves a result undefined (division by
 * zero, the upper half of an f16's register), the IR's definition is the agent's.
 */
record Direct(Op op) implements Semantics {
    @Override
    public void lift(Machine machine, Row row, Instruction instruction) {
        Instr result;
        if (op.form() == Op.Form.GRID_QUERY) {
            long dimension = op == Op.DIMENSIONS ? 0 : ((Operand.Constant) instruction.operand(1)).bits();
            result = machine.ir().query(op, (int) dimension);
        } else {
            Instr[] sources = new Instr[row.roles().size() - 1];
            for (int i = 1; i <= sources.length; i++) {
                sources[i - 1] = machine.read(
                        instruction.operand(i),
                        row.roles().get(i).typeIn(instruction).carrier());
            }
            result = machine.compute(op, instruction.type().carrier(), sources);
        }
        machine.write(instruction.operand(0), result);
    }
}
