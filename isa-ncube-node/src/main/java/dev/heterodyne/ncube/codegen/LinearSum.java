package dev.heterodyne.ncube.codegen;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import java.util.LinkedHashMap;
import java.util.Map;

/** A word as a sum of multiples of other values, plus a constant. */
final class LinearSum {
    /** How far it looks through operands. Each level can double the work. */
    private static final int DEEPEST = 8;

    final Map<Instr, Integer> terms = new LinkedHashMap<>();
    int constant;

    static LinearSum of(Instr value) {
        LinearSum sum = new LinearSum();
        sum.add(value, 1, DEEPEST);
        sum.terms.values().removeIf(factor -> factor == 0);
        return sum;
    }

    private void add(Instr value, int factor, int depth) {
        Op op = value.op();
        if (value.isConstant()) {
            constant += factor * (int) value.immediate();
        } else if (depth > 0 && (op == Op.ADD || op == Op.SUB)) {
            add(value.arg(0), factor, depth - 1);
            add(value.arg(1), op == Op.ADD ? factor : -factor, depth - 1);
        } else if (depth > 0 && (op == Op.MUL || op == Op.SHL) && value.arg(1).isConstant()) {
            int by = (int) value.arg(1).immediate();
            add(value.arg(0), op == Op.MUL ? factor * by : factor << by, depth - 1);
        } else {
            terms.merge(value, factor, Integer::sum);
        }
    }

    /** Multiplies once for each factor. */
    static Instr emit(Builder ir, Map<Instr, Integer> terms) {
        Map<Integer, Instr> byFactor = new LinkedHashMap<>();
        terms.forEach((value, factor) -> byFactor.merge(factor, value, (sum, more) -> ir.op(Op.ADD, sum, more)));
        Instr total = ir.i32(0);
        for (Map.Entry<Integer, Instr> group : byFactor.entrySet()) {
            total = ir.op(Op.ADD, total, ir.op(Op.MUL, group.getValue(), ir.i32(group.getKey())));
        }
        return total;
    }
}
