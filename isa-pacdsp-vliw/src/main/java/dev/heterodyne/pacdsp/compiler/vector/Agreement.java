package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tests whether all work-items of a vector take a branch the same way. A test may fail when they do agree, which only
 * costs time. For a comparison of an id with a bound it looks at the ends of the vector alone.
 */
final class Agreement {
    private final Builder out;
    private final Shapes shapes;
    private final Lanes lanes;
    private final Map<List<Object>, Instr> known = new HashMap<>();

    Agreement(Builder out, Shapes shapes, Lanes lanes) {
        this.out = out;
        this.shapes = shapes;
        this.lanes = lanes;
    }

    /** True only if a condition has the given truth for every work-item. */
    Instr all(Instr condition, boolean truth) {
        List<Object> key = List.of(condition, truth);
        Instr test = known.get(key);
        if (test == null) {
            test = derive(condition, truth);
            known.put(key, test);
        }
        return test;
    }

    private Instr derive(Instr condition, boolean truth) {
        Op op = condition.op();
        if (shapes.isUniform(condition)) {
            return having(lanes.first(condition), truth);
        } else if (op == Op.AND || op == Op.OR) {
            return out.op(
                    (op == Op.AND) == truth ? Op.AND : Op.OR,
                    all(condition.arg(0), truth),
                    all(condition.arg(1), truth));
        } else if (op == Op.XOR && condition.arg(1).isConstant(1)) {
            return all(condition.arg(0), !truth);
        }
        for (int i = 0; op.isComparison() && i < 2; i++) {
            Instr id = condition.arg(i);
            if (shapes.isUniform(condition.arg(1 - i))
                    && !shapes.isVarying(id)
                    && shapes.stride(id) == (short) shapes.stride(id)) {
                return byEnds(condition, i, truth);
            }
        }
        Instr every = out.bool(true);
        for (Instr lane : lanes.in(condition, Form.WORDS)) {
            every = out.op(Op.AND, every, having(lane, truth));
        }
        return every;
    }

    private Instr having(Instr condition, boolean truth) {
        return truth ? condition : out.not(condition);
    }

    private Instr byEnds(Instr comparison, int position, boolean truth) {
        Op op = comparison.op();
        Instr id = comparison.arg(position);
        Instr bound = lanes.first(comparison.arg(1 - position));
        boolean rises = shapes.stride(id) > 0;
        Instr least = lanes.lane(id, rises ? 0 : lanes.width - 1);
        Instr most = lanes.lane(id, rises ? lanes.width - 1 : 0);
        if (op == Op.EQ || op == Op.NE) {
            Instr span = out.i32(Math.abs(shapes.stride(id)) * (lanes.width - 1));
            return (op == Op.EQ) == truth ? out.bool(false) : out.op(Op.LT_U, span, out.op(Op.SUB, bound, least));
        }
        Instr critical = (position == 0) == truth ? most : least;
        Instr holds = position == 0 ? out.op(op, critical, bound) : out.op(op, bound, critical);
        Instr unwrapped = out.op(op == Op.LT_S || op == Op.LE_S ? Op.LT_S : Op.LT_U, least, most);
        return out.op(Op.AND, having(holds, truth), unwrapped);
    }
}
