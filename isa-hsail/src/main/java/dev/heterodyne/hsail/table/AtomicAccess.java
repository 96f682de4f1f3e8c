package dev.heterodyne.hsail.table;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Orderings;

/** An atomic instruction that gives the old value. */
record AtomicAccess(Atomic.Kind kind) implements Semantics {
    @Override
    public void lift(Machine machine, Row row, Instruction instruction) {
        Type type = instruction.type().carrier();
        Instr[] args = new Instr[1 + kind.operands()];
        args[0] = machine.address(instruction.operand(1), instruction.segment());
        for (int i = 1; i < args.length; i++) {
            args[i] = machine.read(instruction.operand(i + 1), type);
        }
        var atomic = new Atomic(instruction.segment().space(), kind, Orderings.of(instruction));
        machine.write(instruction.operand(0), machine.ir().atomic(atomic, type, args));
    }
}
