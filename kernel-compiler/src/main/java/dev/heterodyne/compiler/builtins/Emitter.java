package dev.heterodyne.compiler.builtins;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** Shorthand for the IR idioms that many built-ins share. */
final class Emitter {
    private final Builder builder;

    Emitter(Builder builder) {
        this.builder = builder;
    }

    Builder builder() {
        return builder;
    }

    Instr op(Op op, Instr... args) {
        return builder.op(op, args);
    }

    /** An integer operation whose second operand is a constant. */
    Instr with(Op op, Instr x, long constant) {
        return op(op, x, builder.constant(op.form() == Op.Form.SHIFT ? Type.I32 : x.type(), constant));
    }

    /** An integer operation, which is worked out at once if its operands are constants. */
    Instr folded(Op op, Instr x, Instr y) {
        if (!x.isConstant() || !y.isConstant()) {
            return op(op, x, y);
        }
        Type type = op.isComparison() ? Type.I1 : x.type();
        return builder.constant(type, Arithmetic.evaluate(op, type, x.type(), x.immediate(), y.immediate(), 0));
    }

    /** A selection, which is made at once if its condition is a constant. */
    Instr chosen(Instr condition, Instr ifTrue, Instr ifFalse) {
        return !condition.isConstant()
                ? select(condition, ifTrue, ifFalse)
                : condition.isConstant(1) ? ifTrue : ifFalse;
    }

    /** A floating-point operation whose second operand is a constant. */
    Instr withReal(Op op, Instr x, double constant) {
        return op(op, x, real(x, constant));
    }

    Instr integer(Instr like, long value) {
        return builder.constant(like.type(), value);
    }

    Instr real(Instr like, double value) {
        return builder.real(like.type(), value);
    }

    Instr select(Instr condition, Instr ifTrue, Instr ifFalse) {
        return builder.select(condition, ifTrue, ifFalse);
    }

    Instr convert(Op op, Type to, Instr value) {
        return builder.convert(op, to, value);
    }

    /** Fills the upper bits of a narrow integer as its signedness asks. */
    Instr extend(Instr value, Element element) {
        if (!element.isNarrow() || !element.isSigned()) {
            return zeroExtend(value, element);
        }
        int spare = Integer.SIZE - element.bits();
        return with(Op.SHR_S, with(Op.SHL, value, spare), spare);
    }

    Instr zeroExtend(Instr value, Element element) {
        return element.isNarrow() ? with(Op.AND, value, element.mask()) : value;
    }

    /** Changes an integer's width, as if it were unsigned. */
    Instr resize(Instr value, Type to) {
        return value.type() == to ? value : convert(to == Type.I64 ? Op.ZEXT : Op.NARROW, to, value);
    }

    /** The bits of a float as an integer; an integer as it is. */
    Instr bits(Instr value) {
        Type type = value.type();
        return type.isFloat() ? convert(Op.BITCAST, type == Type.F32 ? Type.I32 : Type.I64, value) : value;
    }

    Instr fromBits(Instr bits, Type type) {
        return type.isFloat() ? convert(Op.BITCAST, type, bits) : bits;
    }

    Instr isNegative(Instr integer) {
        return with(Op.LT_S, integer, 0);
    }

    Instr isInfinite(Instr x) {
        return withReal(Op.FEQ, op(Op.FABS, x), Double.POSITIVE_INFINITY);
    }

    Instr reciprocal(Instr x) {
        return op(Op.FDIV, real(x, 1), x);
    }

    Instr reciprocalRoot(Instr x) {
        return reciprocal(op(Op.FSQRT, x));
    }

    /** A counting loop that is being written. Its index is an I32. */
    record Loop(Block header, Block exit, Instr index) {}

    /** Opens a loop and stays in its header, where the caller works out whether to go on. */
    Loop beginLoop(Instr first) {
        Block before = builder.block();
        Block header = builder.function().newBlock();
        builder.jump(header);
        builder.moveTo(header);
        Instr index = builder.phi(Type.I32);
        index.addIncoming(before, first);
        return new Loop(header, builder.function().newBlock(), index);
    }

    void continueWhile(Loop loop, Instr condition) {
        Block body = builder.function().newBlock();
        builder.branch(condition, body, loop.exit);
        builder.moveTo(body);
    }

    void endLoop(Loop loop, Instr step) {
        loop.index.addIncoming(builder.block(), op(Op.ADD, loop.index, step));
        builder.jump(loop.header);
        builder.moveTo(loop.exit);
    }

    /** Code that runs only under a condition, and is being written. */
    record Guard(Block before, Block after) {}

    Guard beginIf(Instr condition) {
        Block body = builder.function().newBlock();
        Guard guard = new Guard(builder.block(), builder.function().newBlock());
        builder.branch(condition, body, guard.after);
        builder.moveTo(body);
        return guard;
    }

    /** Closes guarded code, and gives one list of values if it ran and the other if it did not. */
    List<Instr> endIf(Guard guard, List<Instr> ifRun, List<Instr> ifSkipped) {
        Block last = builder.block();
        builder.jump(guard.after);
        builder.moveTo(guard.after);
        List<Instr> merged = new ArrayList<>();
        for (int i = 0; i < ifRun.size(); i++) {
            Instr phi = builder.phi(ifRun.get(i).type());
            phi.addIncoming(last, ifRun.get(i));
            phi.addIncoming(guard.before, ifSkipped.get(i));
            merged.add(phi);
        }
        return merged;
    }
}
