package dev.heterodyne.hsail.table;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Orderings;
import dev.heterodyne.hsail.model.Symbol;
import java.util.List;

/** Branches, calls and synchronisation. */
enum Control implements Semantics {
    BR,
    CBR,
    CALL,
    RET,
    /** No debugger is attached, so the trap ends the launch. */
    DEBUGTRAP,
    BARRIER,
    MEMFENCE;

    @Override
    public void lift(Machine machine, Row row, Instruction instruction) {
        switch (this) {
            case BR -> machine.jump(instruction.operand(0));
            case CBR -> machine.branch(machine.read(instruction.operand(0), Type.I1), instruction.operand(1));
            case CALL -> call(machine, instruction);
            case RET -> machine.leave();
            case DEBUGTRAP -> machine.trap();
            case BARRIER -> machine.barrier();
            case MEMFENCE -> machine.ir().fence(Orderings.of(instruction));
        }
    }

    private static void call(Machine machine, Instruction instruction) {
        Function callee = machine.function(instruction.operand(1));
        List<Symbol> inputs = ((Operand.Arguments) instruction.operand(2)).symbols();
        Instr[] args = new Instr[inputs.size()];
        for (int i = 0; i < args.length; i++) {
            args[i] = machine.read(
                    Operand.Address.of(inputs.get(i)), callee.params().get(i).type());
        }
        Instr result = machine.ir().call(callee, args);
        for (Symbol output : ((Operand.Arguments) instruction.operand(0)).symbols()) {
            machine.write(Operand.Address.of(output), result);
        }
    }
}
