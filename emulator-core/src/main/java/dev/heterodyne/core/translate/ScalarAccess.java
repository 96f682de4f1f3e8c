package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Code.Integral;
import dev.heterodyne.core.jvm.Condition;
import dev.heterodyne.core.jvm.Node;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Test;
import dev.heterodyne.core.jvm.Value;

/** One work-item's load, store or atomic operation. */
final class ScalarAccess {
    private final Context context;
    private final Code code;

    ScalarAccess(Context context) {
        this.context = context;
        code = context.code;
    }

    /** Checks and performs an access, or reports it and gives zero. The operands are those after the address. */
    Value checked(Instr access, Window window, Value address, Value lane, Value... operands) {
        Detour refused = new Detour(code);
        window.aimAt(address);
        require(access, window, address, refused);
        Value value = perform(access, window.inHost(address, lane), operands);
        if (!refused.isUsed()) {
            return value;
        }
        Value result = code.copyOf(value);
        refused.begin(true);
        code.perform(Site.FAULT, window.site(access), Value.HOST, code.signExtend(address));
        code.set(result, result.form().filler(code));
        refused.end();
        return result;
    }

    void require(Instr access, Window window, Value address, Detour otherwise) {
        int bytes = access.cell().bytes();
        window.require(address, bytes, otherwise);
        if (access.op() == Op.ATOMIC) {
            Value misalignment = code.apply(Integral.AND, code.narrow(address), bytes - 1);
            code.require(new Condition(Test.EQ, misalignment, Value.of(0)), otherwise.get());
        }
    }

    /** A store gives a zero that nothing uses. */
    Value perform(Instr access, Value address, Value... operands) {
        Cell cell = access.cell();
        if (access.op() == Op.LOAD) {
            return CellAccess.load(code, cell, address);
        }
        if (access.op() == Op.ATOMIC) {
            return access.arg(0).type() == Type.I64
                    ? sharedAtomic(access, address, operands)
                    : ownAtomic(access, address, operands);
        }
        CellAccess.store(code, cell, address, operands[0]);
        return Value.of(0);
    }

    /** A work-group runs on one thread, so its own memory needs no atomic instruction. */
    private Value ownAtomic(Instr access, Value address, Value[] operands) {
        Scalar form = Context.formOf(access.type());
        Value old = form.load(code, address);
        form.store(code, address, updated(access, old, operands));
        return old;
    }

    private Value sharedAtomic(Instr access, Value address, Value[] operands) {
        Scalar form = Context.formOf(access.type());
        Ordering.Order order = access.atomic().ordering().order();
        boolean loads = access.isAtomicRead() && (order == Ordering.Order.RELAXED || order == Ordering.Order.ACQUIRE);
        return switch (loads ? Atomic.Kind.LOAD : access.atomic().kind()) {
            case LOAD -> intrinsic(form, "get", "Volatile", address);
            case EXCHANGE -> intrinsic(form, "getAndSet", "", address, operands);
            case COMPARE_EXCHANGE -> intrinsic(form, "compareAndExchange", "", address, operands);
            case ADD -> intrinsic(form, "getAndAdd", "", address, operands);
            case SUB -> intrinsic(form, "getAndAdd", "", address, code.subtract(form.constant(0), operands[0]));
            case AND, OR, XOR, MIN_S, MIN_U, MAX_S, MAX_U -> {
                Node retry = code.node();
                Node done = code.node();
                code.fallInto(retry);
                Value old = intrinsic(form, "get", "Volatile", address);
                Value wanted = updated(access, old, operands);
                if (order == Ordering.Order.RELAXED) {
                    // A running minimum or maximum seldom changes, and then its cache line can stay shared.
                    code.require(new Condition(Test.NE, wanted, old), done);
                }
                Value seen = intrinsic(form, "compareAndExchange", "", address, old, wanted);
                code.branch(new Condition(Test.EQ, seen, old), done, retry);
                code.begin(done);
                yield old;
            }
        };
    }

    private Value intrinsic(Scalar form, String verb, String mode, Value address, Value... operands) {
        String name = verb + (form == Scalar.INT ? "Int" : "Long") + mode;
        Value[] all = new Value[3 + operands.length];
        all[0] = RawMemory.ACCESSOR;
        all[1] = Value.NULL;
        all[2] = address;
        System.arraycopy(operands, 0, all, 3, operands.length);
        return code.compute(
                form, RawMemory.effect(name, form.descriptor().repeat(operands.length), form.descriptor()), all);
    }

    /** What an atomic operation leaves in place of the old value. */
    Value updated(Instr access, Value old, Value... operands) {
        Atomic.Kind kind = access.atomic().kind();
        return switch (kind) {
            case LOAD -> old;
            case EXCHANGE -> operands[0];
            case COMPARE_EXCHANGE -> code.choose(new Condition(Test.EQ, old, operands[0]), operands[1], old);
            case ADD, SUB, AND, OR, XOR, MIN_S, MIN_U, MAX_S, MAX_U ->
                context.scalars.compute(Op.valueOf(kind.name()), access.type(), old, operands[0]);
        };
    }
}
