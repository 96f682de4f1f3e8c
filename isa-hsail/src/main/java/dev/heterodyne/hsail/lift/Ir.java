package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.helper.Helper;
import dev.heterodyne.hsail.model.DataType;
import java.util.List;

/** Shorthand for building IR. */
class Ir {
    final Builder ir;

    Ir(Builder ir) {
        this.ir = ir;
    }

    final Instr op(Op op, Instr... args) {
        return ir.op(op, args);
    }

    /** With a constant as its second operand. */
    final Instr op(Op op, Instr value, long constant) {
        return ir.op(op, value, op.form() == Op.Form.SHIFT ? ir.i32((int) constant) : like(value, constant));
    }

    final Instr like(Instr value, long bits) {
        return ir.constant(value.type(), bits);
    }

    final Instr select(Instr condition, Instr ifTrue, Instr ifFalse) {
        return ir.select(condition, ifTrue, ifFalse);
    }

    /** One value if the condition holds, and else zero. */
    final Instr either(Instr condition, Type type, long bits) {
        return ir.select(condition, ir.constant(type, bits), ir.constant(type, 0));
    }

    /** Between the two integer types. */
    final Instr resize(Instr value, Type to, boolean signed) {
        return value.type() == to
                ? value
                : ir.convert(to == Type.I32 ? Op.NARROW : signed ? Op.SEXT : Op.ZEXT, to, value);
    }

    final Instr bits(Instr value) {
        return value.type().isFloat()
                ? ir.convert(Op.BITCAST, value.type() == Type.F32 ? Type.I32 : Type.I64, value)
                : value;
    }

    /** Any value's bits, zero-extended. */
    final Instr wide(Instr value) {
        return value.type() == Type.I1 ? either(value, Type.I64, 1) : resize(bits(value), Type.I64, false);
    }

    /** The low bits of an integer, as any type. */
    final Instr as(Type type, Instr integer) {
        if (type == Type.I1) {
            return op(Op.NE, integer, 0);
        }
        Instr sized = resize(integer, type.bits() == Long.SIZE ? Type.I64 : Type.I32, false);
        return type.isFloat() ? ir.convert(Op.BITCAST, type, sized) : sized;
    }

    /** Fills the rest of an I32 that holds an integer of 8 or 16 bits. */
    final Instr extend(Instr value, DataType type) {
        int spare = Integer.SIZE - type.bits();
        if (spare <= 0 || type == DataType.B1) {
            return value;
        }
        return type.isSigned() ? op(Op.SHR_S, op(Op.SHL, value, spare), spare) : op(Op.AND, value, -1 >>> spare);
    }

    /** Calls a helper with the bits of some values, and gives an I64. */
    final Instr call(Probe helper, Instr... operands) {
        for (int i = 2; i < operands.length; i++) {
            ir.emit(Op.PROBE, Type.I64, 0, Helper.PASS, ir.i64(i), wide(operands[i]));
        }
        return ir.emit(
                Op.PROBE,
                Type.I64,
                0,
                helper,
                operands.length > 0 ? wide(operands[0]) : ir.i64(0),
                operands.length > 1 ? wide(operands[1]) : ir.i64(0));
    }

    final Block newBlock() {
        return ir.function().newBlock();
    }

    /** Ends the launch with an error unless the condition holds. */
    final void require(Instr condition, String otherwise) {
        Block good = newBlock();
        Block bad = newBlock();
        ir.branch(condition, good, bad);
        ir.moveTo(bad);
        call(Helper.failure(otherwise, ir.location()));
        ir.trap();
        ir.moveTo(good);
    }

    /** Goes to the target that an index picks, or to the last if the index is too great. */
    final void choose(Instr index, List<Block> targets) {
        choose(index, targets, 0, targets.size());
    }

    private void choose(Instr index, List<Block> targets, int from, int to) {
        if (to - from == 1) {
            ir.jump(targets.get(from));
            return;
        }
        int middle = (from + to) >>> 1;
        Block low = newBlock();
        Block high = newBlock();
        ir.branch(op(Op.LT_U, index, middle), low, high);
        ir.moveTo(low);
        choose(index, targets, from, middle);
        ir.moveTo(high);
        choose(index, targets, middle, to);
    }

    /** The position within a box, with x varying fastest. */
    final Instr flatten(Op position, Op size, Type type) {
        Instr flat = resize(ir.query(position, 2), type, false);
        for (int d = 1; d >= 0; d--) {
            flat = op(
                    Op.ADD,
                    op(Op.MUL, flat, resize(ir.query(size, d), type, false)),
                    resize(ir.query(position, d), type, false));
        }
        return flat;
    }

    /** The work-item's current flat id, by which wavefronts are made up. */
    final Instr item() {
        return flatten(Op.LOCAL_ID, Op.CURRENT_GROUP_SIZE, Type.I32);
    }
}
