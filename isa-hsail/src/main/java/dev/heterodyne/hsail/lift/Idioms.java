package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import org.jspecify.annotations.Nullable;

/** Finds the IR operations that HSAIL spells with several instructions. Each rule holds whoever wrote the code. */
final class Idioms {
    private Idioms() {}

    /** A single value that equals the operation, or null if it is no idiom. */
    static @Nullable Instr fold(Builder ir, Op op, Instr[] args) {
        return switch (op) {
            case OR -> rotation(ir, args[0], args[1]);
            case MIN_U -> boundedSearch(args[0], args[1]);
            case ZEXT -> args[0].op() == Op.NARROW && isCount(args[0].arg(0)) ? args[0].arg(0) : null;
            case SELECT -> minOrMax(ir, args[0], args[1], args[2]);
            default -> null;
        };
    }

    /** {@code x << n | x >>> -n} */
    private static @Nullable Instr rotation(Builder ir, Instr high, Instr low) {
        if (high.op() != Op.SHL || low.op() != Op.SHR_U || high.arg(0) != low.arg(0)) {
            return null;
        }
        Instr count = high.arg(1);
        Instr rest = low.arg(1);
        boolean complementary = (count.isConstant() && rest.isConstant())
                ? (count.immediate() + rest.immediate()) % high.type().bits() == 0
                : (rest.op() == Op.SUB && rest.arg(0).isConstant(0) && rest.arg(1) == count);
        return complementary ? ir.op(Op.ROTL, high.arg(0), count) : null;
    }

    /** {@code min(x == 0 ? -1 : clz(x), width)}, and the same for trailing zeros. */
    private static @Nullable Instr boundedSearch(Instr search, Instr bound) {
        if (search.op() != Op.SELECT || !search.arg(1).isConstant(-1)) {
            return null;
        }
        Instr test = search.arg(0);
        Instr found = search.arg(2);
        Instr count = found.op() == Op.NARROW ? found.arg(0) : found;
        boolean matches = (count.op() == Op.CLZ || count.op() == Op.CTZ)
                && test.op() == Op.EQ
                && test.arg(0) == count.arg(0)
                && test.arg(1).isConstant(0)
                && bound.isConstant(count.type().bits());
        return matches ? found : null;
    }

    private static boolean isCount(Instr value) {
        return value.op() == Op.CLZ || value.op() == Op.CTZ || value.op() == Op.POPCOUNT;
    }

    /** {@code b < a || a != a ? b : a}, and the same with the comparison turned round. */
    private static @Nullable Instr minOrMax(Builder ir, Instr condition, Instr ifTrue, Instr ifFalse) {
        if (condition.op() != Op.OR
                || condition.arg(0).op() != Op.FLT
                || condition.arg(1).op() != Op.FNE) {
            return null;
        }
        Instr less = condition.arg(0);
        Instr first = condition.arg(1).arg(0);
        if (condition.arg(1).arg(1) != first || !sameBits(first, ifFalse)) {
            return null;
        } else if (less.arg(1) == first && sameBits(less.arg(0), ifTrue)) {
            return ir.op(Op.FMIN, first, less.arg(0));
        } else if (less.arg(0) == first && sameBits(less.arg(1), ifTrue)) {
            return ir.op(Op.FMAX, first, less.arg(1));
        }
        return null;
    }

    private static boolean sameBits(Instr a, Instr b) {
        if (a.isConstant() && b.isConstant()) {
            return a.type().bits() == b.type().bits() && a.immediate() == b.immediate();
        }
        return (a.op() == Op.BITCAST ? a.arg(0) : a) == (b.op() == Op.BITCAST ? b.arg(0) : b);
    }
}
