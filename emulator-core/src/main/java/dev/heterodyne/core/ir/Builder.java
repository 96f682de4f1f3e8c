package dev.heterodyne.core.ir;

import org.jspecify.annotations.Nullable;

/** Appends instructions to a block. It does not optimise. */
public final class Builder {
    /** In place of a barrier's fence flags: the work-item waits for nobody, and only lets the others have a turn. */
    public static final int TURN = 1 << 30;

    private final Function function;
    private Block block;
    private Location location = Location.UNKNOWN;

    public Builder(Function function, Block block) {
        this.function = function;
        this.block = block;
    }

    public Function function() {
        return function;
    }

    public Block block() {
        return block;
    }

    public void moveTo(Block next) {
        block = next;
    }

    public Location location() {
        return location;
    }

    /** Sets the source line of the instructions that follow. */
    public void setLocation(Location next) {
        location = next;
    }

    public Instr emit(Op op, Type type, long immediate, @Nullable Detail detail, Instr... args) {
        Instr instr = function.create(op, type, immediate, detail, location, args);
        block.append(instr);
        return instr;
    }

    public Instr constant(Type type, long bits) {
        return function.constant(type, bits);
    }

    public Instr bool(boolean value) {
        return constant(Type.I1, value ? 1 : 0);
    }

    public Instr i32(int value) {
        return constant(Type.I32, value);
    }

    public Instr i64(long value) {
        return constant(Type.I64, value);
    }

    /** A constant of either floating-point type. */
    public Instr real(Type type, double value) {
        return constant(
                type, type == Type.F32 ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
    }

    /** Any arithmetic operation but a conversion. The result's type follows from the operands. */
    public Instr op(Op op, Instr... args) {
        Type type = op.isComparison() ? Type.I1 : args[op == Op.SELECT ? 1 : 0].type();
        return emit(op, type, 0, null, args);
    }

    public Instr convert(Op op, Type to, Instr value) {
        return emit(op, to, 0, null, value);
    }

    /** Complements an integer or an I1. */
    public Instr not(Instr value) {
        return op(Op.XOR, value, constant(value.type(), -1));
    }

    public Instr select(Instr condition, Instr ifTrue, Instr ifFalse) {
        return op(Op.SELECT, condition, ifTrue, ifFalse);
    }

    /** A phi with no operands yet. */
    public Instr phi(Type type) {
        return emit(Op.PHI, type, 0, null);
    }

    public Instr get(int slot) {
        return emit(Op.GET, function.slots().get(slot), slot, null);
    }

    public void set(int slot, Instr value) {
        emit(Op.SET, Type.VOID, slot, null, value);
    }

    public Instr query(Op op, int dimension) {
        return emit(op, Type.I32, dimension, null);
    }

    public Instr addressOf(Variable variable) {
        return emit(Op.ADDRESS_OF, variable.space().addressType(), 0, variable);
    }

    public Instr toFlat(Space from, Instr address) {
        return emit(Op.TO_FLAT, Type.I64, 0, from, address);
    }

    public Instr fromFlat(Space to, Instr address) {
        return emit(Op.FROM_FLAT, to.addressType(), 0, to, address);
    }

    public Instr pointsInto(Space space, Instr address) {
        return emit(Op.POINTS_INTO, Type.I1, 0, space, address);
    }

    public Instr load(Space space, Cell cell, Instr address) {
        return emit(Op.LOAD, cell.type(), 0, new Access(space, cell), address);
    }

    public void store(Space space, Cell cell, Instr address, Instr value) {
        emit(Op.STORE, Type.VOID, 0, new Access(space, cell), address, value);
    }

    public void lifetime(Instr address, boolean starts) {
        emit(Op.LIFETIME, Type.VOID, starts ? 1 : 0, null, address);
    }

    public Instr atomic(Atomic atomic, Type type, Instr... addressAndOperands) {
        return emit(Op.ATOMIC, type, 0, atomic, addressAndOperands);
    }

    public void fence(Ordering ordering) {
        emit(Op.FENCE, Type.VOID, 0, ordering);
    }

    public void mark(Mark mark) {
        emit(Op.COUNT, Type.VOID, 0, mark);
    }

    public void barrier(int flags) {
        emit(Op.BARRIER, Type.VOID, flags, null);
    }

    public Instr call(Function callee, Instr... args) {
        return emit(Op.CALL, callee.result(), 0, callee, args);
    }

    public void jump(Block target) {
        emit(Op.JUMP, Type.VOID, 0, null).setBlocks(target);
    }

    public void branch(Instr condition, Block ifTrue, Block ifFalse) {
        if (ifTrue == ifFalse) {
            jump(ifTrue);
        } else {
            emit(Op.BRANCH, Type.VOID, 0, null, condition).setBlocks(ifTrue, ifFalse);
        }
    }

    /** Returns, with the function's result if it has one. */
    public void ret(Instr... result) {
        emit(Op.RETURN, Type.VOID, 0, null, result);
    }

    public void trap() {
        emit(Op.TRAP, Type.VOID, 0, null);
    }
}
