package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Code.Integral;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.plan.Shapes;
import dev.heterodyne.core.simd.Element;

/**
 * An atomic operation that all running lanes make on one global cell, as on a counter. Their operands are
 * combined first, so the cell's cache line is fought over once and not once for each lane. Any order
 * allows that: every lane has done what comes before it, and none has begun what follows.
 */
final class CombinedAtomic {
    private CombinedAtomic() {}

    static boolean appliesTo(Instr access, Shapes shapes) {
        return access.op() == Op.ATOMIC
                && access.space() == Space.GLOBAL
                && access.atomic().kind().operands() == 1
                && access.atomic().kind() != Atomic.Kind.EXCHANGE
                && shapes.of(access.arg(0)).isUniform();
    }

    /** Each lane gets what it would have seen if the lanes had taken turns. */
    static void lower(Context context, Instr access, Window window) {
        Code code = context.code;
        ScalarAccess scalar = new ScalarAccess(context);
        LaneByLane each = new LaneByLane(context);
        LaneByLane.Column operands = each.input(access.arg(1));
        LaneByLane.Column results = each.output(access.type());
        Value address = context.scalar(access.arg(0));
        Detour refused = new Detour(code);
        window.aimAt(address);
        scalar.require(access, window, address, refused);

        Value seen = code.copyOf(scalar.perform(access, address, combine(context, access, each, operands)));
        if (context.isUsed(access)) {
            Detour uneven = new Detour(code);
            boolean counts =
                    access.atomic().kind() == Atomic.Kind.ADD && access.arg(1).isConstant();
            if (counts) {
                Value idle = code.apply(Integral.XOR, context.active, context.lanes.all());
                code.require(code.usuallyZero(idle), uneven.get());
                results.filled(context.lanes.ramp(
                        Element.of(access.type()),
                        context.scalars.bitsOf(seen),
                        access.arg(1).immediate()));
                uneven.begin(false);
            }
            Value lane = each.begin(context.active);
            results.set(lane, seen);
            code.set(seen, scalar.updated(access, seen, operands.get(lane)));
            each.end();
            if (counts) {
                uneven.end();
            }
        }
        if (refused.isUsed()) {
            refused.begin(true);
            code.perform(Site.FAULT, window.site(access), Value.HOST, address);
            results.clear();
            refused.end();
        }
        if (context.isUsed(access)) {
            context.define(access, results.all());
        }
    }

    private static Value combine(Context context, Instr access, LaneByLane each, LaneByLane.Column operands) {
        Code code = context.code;
        Type type = access.type();
        Atomic.Kind kind = access.atomic().kind();
        Op op = kind == Atomic.Kind.SUB ? Op.ADD : Op.valueOf(kind.name());
        if (op == Op.ADD && context.shapes.of(access.arg(1)).isUniform()) {
            Value count = context.scalars.compute(Op.POPCOUNT, Type.I64, context.active);
            return context.scalars.compute(
                    Op.MUL, type, context.scalar(access.arg(1)), type == Type.I64 ? count : code.narrow(count));
        }
        Value total = code.copyOf(
                op == Op.ADD || op == Op.XOR ? Context.formOf(type).constant(0) : operands.get(context.firstActive()));
        Value lane = each.begin(context.active);
        code.set(total, context.scalars.compute(op, type, total, operands.get(lane)));
        each.end();
        return total;
    }
}
