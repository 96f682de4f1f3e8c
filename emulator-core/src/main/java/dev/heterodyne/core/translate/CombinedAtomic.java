package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.plan.Shapes;

/**
 * A relaxed atomic operation that all running lanes make on one global cell, as on a counter. Their operands are
 * combined first, so the cell's cache line is fought over once and not once for each lane.
 */
final class CombinedAtomic {
    private CombinedAtomic() {}

    static boolean appliesTo(Instr access, Shapes shapes) {
        return access.op() == Op.ATOMIC
                && access.space() == Space.GLOBAL
                && access.atomic().kind().operands() == 1
                && access.atomic().kind() != Atomic.Kind.EXCHANGE
                && access.atomic().ordering().order() == Ordering.Order.RELAXED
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

        Atomic.Kind kind = access.atomic().kind();
        Op op = kind == Atomic.Kind.SUB ? Op.ADD : Op.valueOf(kind.name());
        Value total = code.copyOf(
                op == Op.ADD || op == Op.XOR
                        ? Context.formOf(access.type()).constant(0)
                        : operands.get(context.firstActive()));
        Value lane = each.begin(context.active);
        code.set(total, context.scalars.compute(op, access.type(), total, operands.get(lane)));
        each.end();
        Value seen = code.copyOf(scalar.perform(access, address, total));
        if (context.isUsed(access)) {
            lane = each.begin(context.active);
            results.set(lane, seen);
            code.set(seen, scalar.updated(access, seen, operands.get(lane)));
            each.end();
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
}
