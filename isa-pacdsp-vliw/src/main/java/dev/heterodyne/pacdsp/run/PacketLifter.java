package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.isa.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lifts packets to IR in which each register is the slot of its own number. A subclass says what memory is. */
abstract class PacketLifter implements Datapath {
    private record Write(int register, Instr value, Instr guard) {}

    private record Store(Instruction access, Instr address, Instr value, Instr guard) {}

    final Function function;
    final Builder ir;

    /** Whether the block's branch is taken and, if it goes through a register, where to. */
    Instr taken;

    Instr target;

    private final Semantics semantics = new Semantics(this);
    private final List<Instr> values = new ArrayList<>();
    private final List<Write> writes = new ArrayList<>();
    private final List<Store> stores = new ArrayList<>();
    private @Nullable Instruction current;
    private Instr guard;

    PacketLifter(Function function) {
        this.function = function;
        ir = new Builder(function, function.newBlock());
        for (int register = 0; register < Register.COUNT; register++) {
            function.newSlot(Register.isPredicate(register) ? Type.I1 : Type.I32);
        }
        guard = ir.bool(true);
        taken = guard;
        target = guard;
    }

    abstract Instr emitLoad(Instruction access, Instr address);

    abstract void emitStore(Instruction access, Instr address, Instr value);

    abstract Instr emitAtomic(Instruction access, Atomic.Kind kind, Instr address, List<Instr> operands);

    abstract void emitFence(Instruction fence);

    abstract void emitTrap(Instruction trap, int service);

    Location locationOf(Instruction instruction) {
        return instruction.remark.location();
    }

    /** What an operation that has computed a value writes. */
    Instr result(Instruction instruction, Instr value) {
        return value;
    }

    /** A packet reads old values, and only then writes new ones. */
    final void lift(Instruction[] packet) {
        for (Instruction instruction : packet) {
            current = instruction;
            ir.setLocation(locationOf(instruction));
            guard = instruction.guard == Instruction.NONE ? ir.bool(true) : ir.get(instruction.guard);
            guard = instruction.negated ? ir.not(guard) : guard;
            semantics.perform(instruction);
        }
        for (Store store : stores) {
            guard = store.guard();
            ir.setLocation(locationOf(store.access()));
            Block after = beginGuarded();
            emitStore(store.access(), store.address(), store.value());
            endGuarded(after);
        }
        for (Write write : writes) {
            int register = write.register();
            boolean always = write.guard().isConstant(1);
            ir.set(register, always ? write.value() : ir.select(write.guard(), write.value(), ir.get(register)));
        }
        values.clear();
        writes.clear();
        stores.clear();
    }

    /** Returns where the paths meet again, or null if there is no guard. */
    private @Nullable Block beginGuarded() {
        if (guard.isConstant(1)) {
            return null;
        }
        Block inside = function.newBlock();
        Block after = function.newBlock();
        ir.branch(guard, inside, after);
        ir.moveTo(inside);
        return after;
    }

    private void endGuarded(@Nullable Block after) {
        if (after != null) {
            ir.jump(after);
            ir.moveTo(after);
        }
    }

    /** The same for an operation with a result, which is zero on the other path. */
    private Instr endGuarded(Block before, @Nullable Block after, Instr value) {
        if (after == null) {
            return value;
        }
        Block inside = ir.block();
        endGuarded(after);
        Instr merged = ir.phi(value.type());
        merged.addIncoming(inside, value);
        merged.addIncoming(before, ir.constant(value.type(), 0));
        return merged;
    }

    private Instruction current() {
        return Objects.requireNonNull(current);
    }

    private int name(Instr value) {
        values.add(value);
        return values.size() - 1;
    }

    @Override
    public final int constant(int value) {
        return name(ir.i32(value));
    }

    @Override
    public final int truth(boolean value) {
        return name(ir.bool(value));
    }

    @Override
    public final int op(Op op, int left, int right) {
        return name(
                op.form() == Op.Form.INTEGER_UNARY
                        ? ir.op(op, values.get(left))
                        : ir.op(op, values.get(left), values.get(right)));
    }

    @Override
    public final int select(int condition, int ifTrue, int ifFalse) {
        return name(ir.select(values.get(condition), values.get(ifTrue), values.get(ifFalse)));
    }

    @Override
    public final int read(int operand) {
        Instruction instruction = current();
        int register = instruction.registers[operand];
        Type type = instruction.roles[operand].isPredicate() ? Type.I1 : Type.I32;
        return name(
                register == Instruction.NONE ? ir.constant(type, instruction.constants[operand]) : ir.get(register));
    }

    private Instr readPair(int operand) {
        int register = current().registers[operand];
        if (register == Instruction.NONE) {
            return ir.i64(0);
        }
        Instr upper = ir.op(Op.SHL, ir.convert(Op.ZEXT, Type.I64, ir.get(register + 1)), ir.i32(Integer.SIZE));
        return ir.op(Op.OR, upper, ir.convert(Op.ZEXT, Type.I64, ir.get(register)));
    }

    @Override
    public final void write(int operand, int value) {
        log(operand, 0, result(current(), values.get(value)));
    }

    private void writePair(int operand, Instr value) {
        log(operand, 0, ir.convert(Op.NARROW, Type.I32, value));
        log(operand, 1, ir.convert(Op.NARROW, Type.I32, ir.op(Op.SHR_U, value, ir.i32(Integer.SIZE))));
    }

    private void log(int operand, int half, Instr value) {
        int register = current().registers[operand];
        if (register != Instruction.NONE) {
            writes.add(new Write(register + half, value, guard));
        }
    }

    private Instr guardedLoad(int address) {
        Block before = ir.block();
        Block after = beginGuarded();
        return endGuarded(before, after, emitLoad(current(), values.get(address)));
    }

    @Override
    public final int load(Cell cell, int address) {
        return name(guardedLoad(address));
    }

    @Override
    public final void loadPair(int operand, int address) {
        writePair(operand, guardedLoad(address));
    }

    @Override
    public final void store(Cell cell, int address, int value) {
        stores.add(new Store(current(), values.get(address), values.get(value), guard));
    }

    @Override
    public final void storePair(int address, int operand) {
        stores.add(new Store(current(), values.get(address), readPair(operand), guard));
    }

    @Override
    public final void atomic(Atomic.Kind kind, boolean pair) {
        List<Instr> operands = new ArrayList<>();
        for (int i = 0; i < kind.operands(); i++) {
            operands.add(pair ? readPair(2 + i) : values.get(read(2 + i)));
        }
        Instr address = values.get(read(1));
        Block before = ir.block();
        Block after = beginGuarded();
        Instr old = endGuarded(before, after, emitAtomic(current(), kind, address, operands));
        if (pair) {
            writePair(0, old);
        } else {
            log(0, 0, old);
        }
    }

    @Override
    public final void fence() {
        Block after = beginGuarded();
        emitFence(current());
        endGuarded(after);
    }

    @Override
    public final void branchIf(int condition) {
        Instr wanted = values.get(condition);
        taken = guard.isConstant(1) ? wanted : ir.op(Op.AND, guard, wanted);
    }

    @Override
    public final void branchTo(int address) {
        taken = guard;
        target = values.get(address);
    }

    @Override
    public final void trap(int service) {
        Block after = beginGuarded();
        emitTrap(current(), service);
        endGuarded(after);
    }

    @Override
    public final int readControl(int register) {
        throw new CoreFault("uses control registers, which only the interpreter reaches");
    }

    @Override
    public final void writeControl(int register, int value) {
        readControl(register);
    }
}
