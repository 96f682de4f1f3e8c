package dev.heterodyne.ncube.node;

import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.ncube.isa.DataType;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.Operation;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.node.Probes.Check;
import org.jspecify.annotations.Nullable;

/** A node's registers and memory, as one instruction sees them. Integers of every type are I32, sign-extended. */
final class State {
    /** The stack pointer is checked whenever it is set, so an access this near it needs no check. */
    private static final int NEAR_STACK = NodeMachine.SLACK_BYTES - Long.BYTES;

    /** Where an operand is: a constant's or a register's operand, or else a checked host address. */
    record Place(Operand operand, DataType type, @Nullable Instr host) {}

    private final Emitter out;
    private final long memoryBytes;
    private final boolean paged;
    private final long pc;
    /** Operands that name the stack pointer see it as it was at the start of the instruction. */
    private @Nullable Instr firstStackPointer;

    State(Emitter out, long memoryBytes, boolean paged, long pc) {
        this.paged = paged;
        this.out = out;
        this.memoryBytes = memoryBytes;
        this.pc = pc;
    }

    static Type typeOf(DataType type) {
        return type == DataType.REAL ? Type.F32 : type == DataType.LONGREAL ? Type.F64 : Type.I32;
    }

    private static Cell cellOf(DataType type) {
        return type == DataType.BYTE ? Cell.S8 : type == DataType.HALFWORD ? Cell.S16 : Cell.of(typeOf(type));
    }

    Instr unsigned(Instr word) {
        return out.convert(Op.ZEXT, Type.I64, word);
    }

    Instr register(int number) {
        return out.convert(Op.NARROW, Type.I32, out.get(slot(number)));
    }

    void setRegister(int number, Instr word) {
        out.set(slot(number), out.convert(Op.SEXT, Type.I64, word));
    }

    private static int slot(int number) {
        return NodeInstructions.R0 + number % Operand.REGISTERS;
    }

    /** A longreal is also left whole in the slot of its first register, where it is found again if both are untouched. */
    private Instr pair(int number) {
        Instr low = out.get(slot(number));
        Instr high = out.get(slot(number + 1));
        if (high.op() == Op.SHR_U && high.arg(0) == low && high.arg(1).isConstant(Integer.SIZE)) {
            return low;
        }
        return out.op(Op.OR, unsigned(register(number)), out.op(Op.SHL, high, Integer.SIZE));
    }

    Instr stackPointer() {
        if (firstStackPointer == null) {
            firstStackPointer = out.get(NodeInstructions.SP);
        }
        return firstStackPointer;
    }

    void setStackPointer(Instr word) {
        out.set(NodeInstructions.SP, inMemory(Check.STACK_POINTER, word));
    }

    /** Moves the stack pointer from where it is now, and gives the host address of the top before or after. */
    Instr moveStack(int bytes) {
        stackPointer();
        Instr before = out.get(NodeInstructions.SP);
        setStackPointer(out.op(Op.ADD, out.convert(Op.NARROW, Type.I32, before), bytes));
        return host(bytes < 0 ? out.get(NodeInstructions.SP) : before);
    }

    Instr host(Instr address) {
        // With the constant last, the host's addressing mode takes it.
        return address.op() == Op.ADD && address.arg(1).isConstant()
                ? out.op(Op.ADD, host(address.arg(0)), address.arg(1))
                : out.op(Op.ADD, out.get(NodeInstructions.BASE), address);
    }

    /** Checks an address, and gives it as an I64. One comparison does, of its distance from the start of memory. */
    private Instr inMemory(Check check, Instr word) {
        Instr above = out.op(Op.ADD, word, -Image.MEMORY_START);
        Instr address = out.op(Op.ADD, unsigned(above), Image.MEMORY_START);
        guard(check, out.op(Op.LT_U, above, memoryBytes - Image.MEMORY_START), address);
        return address;
    }

    /** Faults unless a condition on an I64 holds. */
    void guard(Check check, Instr holds, Instr value) {
        if (!holds.isConstant(1)) {
            out.publish(NodeInstructions.SP);
            out.quickOr(holds, value, new Probes.Guard(check, pc), value, out.get(NodeInstructions.WORK));
        }
    }

    /** Evaluates an operand, with all its effects on registers. */
    Place locate(Instruction instruction, int index) {
        Operand operand = instruction.operand(index);
        DataType type = instruction.opcode().type(index);
        if (!operand.isInMemory()) {
            return new Place(operand, type, null);
        } else if (operand.mode() == Operand.Mode.STACK) {
            boolean pushes = instruction.opcode().use(index) == Operation.Use.WRITE;
            return new Place(
                    operand,
                    type,
                    index == 0 || pushes
                            ? moveStack(pushes ? -type.bytes : type.bytes)
                            : host(out.get(NodeInstructions.SP)));
        } else if (operand.mode() == Operand.Mode.OFFSET
                && operand.register() == Operand.SP
                && Long.compareUnsigned(operand.value(), NEAR_STACK) < 0) {
            return new Place(operand, type, out.op(Op.ADD, host(stackPointer()), operand.value()));
        }
        boolean writes = instruction.opcode().use(index) == Operation.Use.WRITE
                || instruction.opcode().use(index) == Operation.Use.MODIFY;
        return new Place(operand, type, reach(addressOf(operand, type), type.bytes, writes));
    }

    private Instr reach(Instr address, int bytes, boolean writes) {
        return paged ? PagedMachine.reach(out, pc, address, bytes, writes) : host(inMemory(Check.ADDRESS, address));
    }

    /** An operand's address. That of a constant or a register is its distance from the instruction. */
    Instr addressOf(Operand operand, DataType type) {
        int number = operand.register();
        return switch (operand.mode()) {
            case CONSTANT -> out.i32((int) (pc + operand.value()));
            case REGISTER -> out.op(Op.ADD, register(number), pc);
            case OFFSET -> out.op(Op.ADD, base(number), operand.value());
            case OFFSET_INDIRECT -> wordAt(out.op(Op.ADD, base(number), operand.value()));
            case INCREMENT -> step(number, out.i32(type.bytes));
            case INCREMENT_INDIRECT -> wordAt(step(number, out.i32(Integer.BYTES)));
            case SKIP -> step(number, register(number + 1));
            case DECREMENT -> {
                step(number, out.i32(-type.bytes));
                yield register(number);
            }
            case STACK -> base(Operand.SP);
        };
    }

    Instr base(int number) {
        return switch (number) {
            case Operand.SP -> out.convert(Op.NARROW, Type.I32, stackPointer());
            case Operand.PC -> out.i32((int) pc);
            case Operand.NO_BASE -> out.i32(0);
            default -> register(number);
        };
    }

    private Instr step(int number, Instr by) {
        Instr before = register(number);
        setRegister(number, out.op(Op.ADD, before, by));
        return before;
    }

    private Instr wordAt(Instr address) {
        return out.loadReached(Cell.I32, reach(address, Integer.BYTES, false));
    }

    Instr read(Instruction instruction, int index) {
        return read(locate(instruction, index));
    }

    Instr read(Place place) {
        DataType type = place.type;
        int number = place.operand.register();
        if (place.host != null) {
            return out.loadReached(cellOf(type), place.host);
        } else if (place.operand.mode() == Operand.Mode.CONSTANT) {
            return out.constant(typeOf(type), place.operand.value());
        } else if (type.isReal()) {
            return out.convert(Op.BITCAST, typeOf(type), type == DataType.REAL ? register(number) : pair(number));
        }
        return fit(register(number), type);
    }

    /** The low bits of a word that a type has, sign-extended. */
    Instr fit(Instr word, DataType type) {
        int spare = Integer.SIZE - Byte.SIZE * type.bytes;
        return spare == 0 ? word : out.op(Op.SHR_S, out.op(Op.SHL, word, spare), spare);
    }

    void write(Place place, Instr value) {
        int number = place.operand.register();
        if (place.host != null) {
            out.storeReached(cellOf(place.type), place.host, value);
        } else if (place.type == DataType.LONGREAL) {
            Instr bits = out.convert(Op.BITCAST, Type.I64, value);
            out.set(slot(number), bits);
            out.set(slot(number + 1), out.op(Op.SHR_U, bits, Integer.SIZE));
        } else {
            setRegister(number, place.type == DataType.REAL ? out.convert(Op.BITCAST, Type.I32, value) : value);
        }
    }
}
