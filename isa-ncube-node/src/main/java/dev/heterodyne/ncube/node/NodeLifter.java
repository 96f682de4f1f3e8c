package dev.heterodyne.ncube.node;

import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.cpu.InstructionSet;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.ncube.isa.DataType;
import dev.heterodyne.ncube.isa.Flag;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.Operation;
import java.util.Set;

/** Gives each instruction its meaning, and charges for it. */
final class NodeLifter implements InstructionSet.Lifter {
    /** Added to the address of a REP, it is the pc while the instruction after it is being repeated. */
    private static final long REPEATING = 1L << Integer.SIZE;

    // Processor registers (section 4.4.3).
    private static final int STACK_POINTER = 0;
    private static final int PROGRAM_STATUS = 1;

    private static final Set<Operation> NOT_REPEATED = java.util.EnumSet.of(
            Operation.CALL,
            Operation.RET,
            Operation.RETP,
            Operation.TRAP,
            Operation.REP,
            Operation.REPZ,
            Operation.REPNZ);

    private final Text text;
    private final long memoryBytes;
    private final boolean paged;

    NodeLifter(Text text, long memoryBytes, boolean paged) {
        this.paged = paged;
        this.text = text;
        this.memoryBytes = memoryBytes;
    }

    @Override
    public boolean needsScratch(long pc) {
        return text.liveFlags(pc) != 0;
    }

    @Override
    public long lift(Emitter out, long pc) {
        Text.Decoded first = admitted(pc % REPEATING);
        if (!first.instruction().operation().isRepeat()) {
            new Step(out, pc, first, text.liveFlags(first.next())).perform();
            return first.next();
        }
        Text.Decoded body = admitted(first.next());
        if (NOT_REPEATED.contains(body.instruction().operation())) {
            throw notModelled(body.instruction().opcode() + " after "
                    + first.instruction().opcode());
        } else if (pc < REPEATING) {
            new Step(out, pc, first, Flag.ALL).startRepeating();
        } else {
            boolean testsZ = first.instruction().operation() != Operation.REP;
            int wanted = testsZ
                    ? Flag.ALL
                    : text.liveFlags(body.next()) | body.instruction().operation().flagsRead;
            new Step(out, first.next(), body, wanted).repeat(first.instruction(), pc);
        }
        return body.next();
    }

    /** The instruction at an address, unless it is a fault to run it. */
    private Text.Decoded admitted(long address) {
        Text.Decoded decoded = text.at(address);
        Instruction instruction = decoded.instruction();
        String flaw = instruction.flaw();
        if (flaw != null) {
            throw new NodeFault(flaw);
        }
        boolean modelled = switch (instruction.operation()) {
            case BKPT -> throw new NodeFault("the program came to code that cannot be reached, or to a BKPT");
            case LCNT, LPTR, BCNT, BPTR, RSET, RETI, WAIT -> false;
            case LDPR -> isConstant(instruction.operand(1), STACK_POINTER);
            case STPR ->
                isConstant(instruction.operand(0), STACK_POINTER) || isConstant(instruction.operand(0), PROGRAM_STATUS);
            default -> true;
        };
        if (!modelled) {
            throw notModelled(instruction.toString());
        }
        return decoded;
    }

    private static boolean isConstant(Operand operand, int value) {
        return operand.equals(Operand.constant(value));
    }

    private static NodeFault notModelled(String what) {
        return new NodeFault(what + " is not modelled");
    }

    /** The lifting of one instruction. */
    private final class Step {
        private final Emitter out;
        private final long pc;
        private final Instruction instruction;
        private final Operation operation;
        private final long next;
        private final State state;
        private final Flags flags;

        Step(Emitter out, long pc, Text.Decoded decoded, int wantedFlags) {
            this.out = out;
            this.pc = pc;
            instruction = decoded.instruction();
            operation = instruction.operation();
            next = decoded.next();
            state = new State(out, memoryBytes, paged, pc);
            flags = new Flags(out, wantedFlags);
        }

        /** Every loop and every recursion has an instruction that may go back, and only those look at the limit. */
        private void charge(boolean mayGoBack) {
            Instr work = out.get(NodeInstructions.WORK);
            if (mayGoBack) {
                out.require(out.op(Op.LT_S, work, 0), Probes.LIMIT);
            }
            out.set(
                    NodeInstructions.WORK,
                    out.op(Op.ADD, work, ((long) instruction.cycles() << Node.CYCLES_SHIFT) + 1));
        }

        private boolean isBranch() {
            return operation == Operation.JMP || operation.isConditionalBranch();
        }

        void perform() {
            boolean returns = operation == Operation.RET || operation == Operation.RETP;
            charge(returns || ((isBranch() || operation == Operation.CALL) && instruction.fixedTarget(pc) <= pc));
            if (isBranch()) {
                branchIf(flags.condition(operation));
            } else if (returns) {
                leave();
            } else if (operation == Operation.CALL) {
                Instr target = target();
                out.storeReached(Cell.I32, state.moveStack(-Integer.BYTES), out.i32((int) next));
                out.call(target);
            } else if (operation == Operation.TRAP) {
                out.callOut(Probes.TRAP, state.unsigned(state.read(instruction, 0)), out.i64(next));
            } else {
                compute();
            }
            count();
        }

        private void count() {
            if (out.isCounting()) {
                Tally.count(out, pc);
            }
        }

        void startRepeating() {
            charge(false);
            if (operation != Operation.REP) {
                flags.set(Flag.Z, operation == Operation.REPZ);
            }
            out.branch(out.op(Op.NE, state.read(instruction, 0), 0), pc + REPEATING);
            count();
        }

        /** One turn of the instruction after a prefix. A branch is taken at most once, which makes it a loop's end. */
        void repeat(Instruction prefix, long again) {
            charge(true);
            if (!isBranch()) {
                compute();
            }
            int counter = prefix.operand(0).register();
            state.setRegister(counter, out.op(Op.ADD, state.register(counter), -1));
            Instr goesOn = out.op(Op.NE, state.register(counter), 0);
            if (prefix.operation() != Operation.REP) {
                goesOn = out.op(
                        Op.AND,
                        goesOn,
                        flags.condition(prefix.operation() == Operation.REPZ ? Operation.BE : Operation.BNE));
            }
            if (isBranch()) {
                branchIf(out.op(Op.AND, goesOn, flags.condition(operation)));
            } else {
                out.branch(goesOn, again);
            }
            count();
        }

        private Instr target() {
            return state.unsigned(state.addressOf(instruction.operand(0), DataType.WORD));
        }

        private void branchIf(Instr taken) {
            Instr target = target();
            if (operation == Operation.JMP && taken.isConstant(1)) {
                out.jump(target);
            } else if (instruction.fixedTarget(pc) >= 0) {
                out.branch(taken, target.immediate());
            } else {
                out.jump(out.select(taken, target, out.i64(next)));
            }
        }

        private void leave() {
            Instr more = operation == Operation.RETP ? state.read(instruction, 0) : out.i32(0);
            Instr back = out.loadReached(Cell.I32, state.host(state.stackPointer()));
            state.setStackPointer(out.op(Op.ADD, out.op(Op.ADD, state.base(Operand.SP), more), Integer.BYTES));
            out.returnTo(state.unsigned(back));
        }

        private void compute() {
            switch (operation) {
                // A node has no error pin and takes no interrupts.
                case NOP, ERON, EROF, EI, DI -> {}
                case CLC, STC -> flags.set(Flag.C, operation == Operation.STC);
                case CMC -> flags.set(Flag.C, out.not(flags.get(Flag.C)));
                case CMP -> flags.compare(state.read(instruction, 0), state.read(instruction, 1));
                case BIT -> flags.describe(out.op(Op.AND, state.read(instruction, 0), state.read(instruction, 1)));
                case MOVA -> write(state.addressOf(instruction.operand(0), DataType.WORD));
                case LDPR -> state.setStackPointer(state.read(instruction, 0));
                case STPR ->
                    write(flags.describe(
                            isConstant(instruction.operand(0), STACK_POINTER) ? state.base(Operand.SP) : status()));
                default -> calculate();
            }
        }

        private void write(Instr word) {
            state.write(state.locate(instruction, 1), word);
        }

        private Instr status() {
            Instr status = out.i32(0);
            for (Flag flag : Flag.values()) {
                status = out.op(Op.OR, status, out.op(Op.SHL, flags.number(flag), flag.position));
            }
            return status;
        }

        private void calculate() {
            Opcode opcode = instruction.opcode();
            Calculations calculations = new Calculations(out, state, flags, opcode.type(1));
            Instr source = state.read(instruction, 0);
            State.Place destination = state.locate(instruction, 1);
            state.write(
                    destination,
                    opcode.use(1) == Operation.Use.MODIFY
                            ? calculations.binary(operation, source, state.read(destination))
                            : calculations.unary(operation, source, opcode.type(0)));
        }
    }
}
