package dev.heterodyne.core.cpu;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.pass.Folder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a lifter writes an instruction's meaning with. Every slot is an I64.
 *
 * <p>Faults are precise because an instruction's writes to slots take effect only when it ends, and because a check that
 * fails starts it again. So a lifter makes all its checks ({@link #reach}, {@link #require}, and those within loads and
 * stores) before its first store and its first helper with an effect.
 */
public abstract class Emitter {
    private static final Ordering SEQUENTIAL = new Ordering(Ordering.Order.ACQUIRE_RELEASE, Ordering.Scope.SYSTEM);
    private static final Atomic EXCHANGE = new Atomic(Space.GLOBAL, Atomic.Kind.COMPARE_EXCHANGE, SEQUENTIAL);

    /** How an instruction ends its block, if it does. */
    enum Exit {
        NONE,
        JUMP,
        BRANCH,
        CALL,
        RETURN,
        CALL_OUT
    }

    final Machine machine;
    final Function function = Function.function("", Type.I32, List.of());
    final Builder ir = new Builder(function, function.newBlock());

    /** What the slots hold before the instruction, where that is known, and which of those the processor lacks. */
    @Nullable
    Instr[] values = new Instr[Long.SIZE];

    long dirty;
    long pc;

    Exit exit = Exit.NONE;
    Instr target = i64(0);
    Instr operand = target;
    Probe outside = Restart.THROW;

    private final Folder folder = new Folder(function);
    private final Instr[] staged = new Instr[Long.SIZE];
    private long stagedSlots;

    Emitter(Machine machine) {
        this.machine = machine;
    }

    /** Lifts one instruction, and returns the address after it. */
    final long lift(InstructionSet.Lifter lifter, long address) {
        pc = address;
        exit = Exit.NONE;
        long next = lifter.lift(this, address);
        for (long rest = stagedSlots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            dirty |= staged[slot].equals(values[slot]) ? 0 : 1L << slot;
            values[slot] = staged[slot];
        }
        stagedSlots = 0;
        return next;
    }

    /** Writes those of some slots that the processor lacks. */
    final void flush(long slots) {
        for (long rest = dirty & slots; rest != 0; rest &= rest - 1) {
            int slot = Long.numberOfTrailingZeros(rest);
            ir.set(slot, Objects.requireNonNull(values[slot]));
        }
        dirty &= ~slots;
    }

    /** False in the interpreter, which keeps even the scratch slots exact, and where lifting has to be quick. */
    public abstract boolean isOptimising();

    public final Instr get(int slot) {
        if ((stagedSlots & (1L << slot)) != 0) {
            return staged[slot];
        }
        Instr value = values[slot];
        if (value == null) {
            value = ir.emit(Op.GET, Type.I64, slot, null);
            values[slot] = value;
        }
        return value;
    }

    public final void set(int slot, Instr value) {
        staged[slot] = value;
        stagedSlots |= 1L << slot;
    }

    /** Lets a helper read a slot's field, as it was before this instruction. */
    public final void publish(int slot) {
        flush(1L << slot);
    }

    /** Counts the instruction, with what the model says that it costs. */
    public final void retire(int cycles) {
        set(Registers.RETIRED, op(Op.ADD, get(Registers.RETIRED), 1));
        set(Registers.CYCLES, op(Op.ADD, get(Registers.CYCLES), cycles));
    }

    /** Whether a lifter is to call {@link #retire}. */
    public final boolean isCounting() {
        return machine.counting;
    }

    /** See {@link Machine#growWary}. */
    public final boolean isWary() {
        return machine.wary;
    }

    public final Instr constant(Type type, long bits) {
        return function.constant(type, bits);
    }

    public final Instr i32(int value) {
        return constant(Type.I32, value);
    }

    public final Instr i64(long value) {
        return constant(Type.I64, value);
    }

    /** Any arithmetic operation but a conversion. */
    public final Instr op(Op op, Instr... args) {
        Type type = op.isComparison() ? Type.I1 : args[op == Op.SELECT ? 1 : 0].type();
        return folder.make(ir.block(), op, type, args);
    }

    /** An integer operation with a constant. */
    public final Instr op(Op op, Instr left, long right) {
        return op(op, left, constant(op.form() == Op.Form.SHIFT ? Type.I32 : left.type(), right));
    }

    public final Instr convert(Op op, Type to, Instr value) {
        return folder.make(ir.block(), op, to, value);
    }

    public final Instr not(Instr value) {
        return op(Op.XOR, value, -1);
    }

    public final Instr select(Instr condition, Instr ifTrue, Instr ifFalse) {
        return op(Op.SELECT, condition, ifTrue, ifFalse);
    }

    /** Checks an access of at most a page, and gives its host address. Leave to write includes leave to read. */
    public abstract Instr reach(Instr address, int bytes, boolean write);

    /** Loads from a host address that {@link #reach} has given. */
    public Instr loadReached(Cell cell, Instr host) {
        return ir.load(Space.GLOBAL, cell, host);
    }

    public final void storeReached(Cell cell, Instr host, Instr value) {
        ir.store(Space.GLOBAL, cell, host, value);
    }

    public final Instr load(Cell cell, Instr address) {
        return loadReached(cell, reach(address, cell.bytes(), false));
    }

    public final void store(Cell cell, Instr address, Instr value) {
        storeReached(cell, reach(address, cell.bytes(), true), value);
    }

    /** Stores an I32 or an I64 atomically if memory still holds what was loaded, and else starts the instruction again. */
    public final void replaceReached(Instr host, Instr loaded, Instr value) {
        require(op(Op.EQ, ir.atomic(EXCHANGE, loaded.type(), host, loaded, value), loaded), Restart.THROW);
    }

    public final void fence() {
        ir.fence(SEQUENTIAL);
    }

    /** Unless an I1 holds, fires a probe that throws a {@link GuestException}. */
    public abstract void require(Instr condition, Probe fault);

    /** Fires a probe with the processor and two I64. It must not throw, set a slot, or read one that is not published. */
    public final Instr helper(Probe probe, Instr first, Instr second) {
        return ir.emit(Op.PROBE, Type.I64, 0, probe, first, second);
    }

    /** The bits that a {@link #helper} gives, as the type of a quick value that is the same whenever a condition holds. */
    public abstract Instr quickOr(Instr condition, Instr quick, Probe probe, Instr first, Instr second);

    final Instr fromBits(Type type, Instr bits) {
        Instr sized = type.bits() == Long.SIZE ? bits : convert(Op.NARROW, Type.I32, bits);
        return type.isFloat() ? convert(Op.BITCAST, type, sized) : sized;
    }

    public final void jump(Instr address) {
        leave(Exit.JUMP, address, address);
    }

    public final void branch(Instr condition, long address) {
        leave(Exit.BRANCH, i64(address), condition);
    }

    /** A jump that is expected to come back to the next instruction. */
    public final void call(Instr address) {
        leave(Exit.CALL, address, address);
    }

    public final void returnTo(Instr address) {
        leave(Exit.RETURN, address, address);
    }

    /**
     * Ends the instruction with a probe that may do anything. It finds every slot up to date and the pc at this
     * instruction, and returns the next pc.
     */
    public final void callOut(Probe probe, Instr first, Instr second) {
        leave(Exit.CALL_OUT, first, second);
        outside = probe;
    }

    private void leave(Exit kind, Instr first, Instr second) {
        exit = kind;
        target = first;
        operand = second;
    }
}
