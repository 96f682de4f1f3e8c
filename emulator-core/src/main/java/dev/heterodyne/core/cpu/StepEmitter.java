package dev.heterodyne.core.cpu;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Probe;

/** Lifts one block for the interpreter: straight-line code that ends by setting the pc. */
final class StepEmitter extends Emitter {
    /** Fires its fault unless its first operand is true. The second is the pc. */
    private static final class Requirement extends Probe {
        private final Probe fault;

        Requirement(Probe fault) {
            this.fault = fault;
        }

        @Override
        public long fire(Object processor, long holds, long pc) {
            if (holds != 0) {
                return 0;
            }
            ((Processor) processor).pc = pc;
            return fault.fire(processor, 0, 0);
        }
    }

    private StepEmitter(Machine machine) {
        super(machine);
    }

    /** Throws if the first instruction cannot be lifted. A later one that cannot is left for a block of its own. */
    static Steps lift(Machine machine, InstructionSet.CodeSource code, long start, int mostInstructions) {
        StepEmitter out = new StepEmitter(machine);
        InstructionSet.Lifter lifter = machine.instructions.newLifter(code);
        long next = out.lift(lifter, start);
        int count = 1;
        try {
            for (; out.exit == Exit.NONE && count < mostInstructions && !machine.hasBreakpoint(next); count++) {
                next = out.lift(lifter, next);
            }
        } catch (GuestException e) {
            out.exit = Exit.NONE;
        }
        return out.finish(next, count);
    }

    private Steps finish(long next, int count) {
        flush(-1);
        if (exit == Exit.CALL_OUT) {
            ir.set(Registers.PC, i64(pc));
        }
        ir.set(
                Registers.PC,
                switch (exit) {
                    case NONE -> i64(next);
                    case JUMP, CALL, RETURN -> target;
                    case BRANCH -> select(operand, target, i64(next));
                    case CALL_OUT -> helper(outside, target, operand);
                });
        long known = target.isConstant() && exit != Exit.CALL_OUT ? target.immediate() : Steps.UNKNOWN;
        return new Steps(function, machine.registers, new Steps.Shape(next, count, exit, known));
    }

    @Override
    public boolean isOptimising() {
        return false;
    }

    @Override
    public Instr reach(Instr address, int bytes, boolean write) {
        flush(-1);
        helper(Reach.PROBE, address, i64(Reach.describe(pc, bytes, write)));
        return address;
    }

    @Override
    public void require(Instr condition, Probe fault) {
        if (!condition.isConstant(1)) {
            flush(-1);
            helper(new Requirement(fault), select(condition, i64(1), i64(0)), i64(pc));
        }
    }

    @Override
    public Instr quickOr(Instr condition, Instr quick, Probe probe, Instr first, Instr second) {
        return fromBits(quick.type(), helper(probe, first, second));
    }
}
