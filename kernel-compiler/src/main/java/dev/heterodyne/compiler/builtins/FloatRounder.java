package dev.heterodyne.compiler.builtins;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;

/**
 * Converts to floating point in any rounding mode. The IR rounds only to nearest, so it converts that way, finds on
 * which side the result fell, and if need be steps to the neighbour, which is the next bit pattern.
 */
final class FloatRounder {
    /** How the magnitude of a result compares with that of the exact value, and that value's sign. All are I1. */
    private record Miss(Instr grew, Instr shrank, Instr negative) {}

    private final Emitter code;
    private final Rounding rounding;

    FloatRounder(Emitter code, Rounding rounding) {
        this.code = code;
        this.rounding = rounding;
    }

    /** The integer must have been extended. */
    Instr fromInteger(Instr x, Element from, Type to) {
        // Hosts convert signed integers faster, and a narrow unsigned one is also a signed I32.
        Instr nearest = code.convert(from.isNarrow() ? Op.S_TO_F : from.choose(Op.S_TO_F, Op.U_TO_F), to, x);
        int precision = to == Type.F32 ? Float.PRECISION : Double.PRECISION;
        if (rounding == Rounding.NEAREST_EVEN || from.bits() <= precision) {
            return nearest;
        }
        Instr back = code.convert(from.choose(Op.F_TO_S, Op.F_TO_U), from.type(), nearest);
        Op less = from.choose(Op.LT_S, Op.LT_U);
        // The way back saturates, which would hide that the greatest integer was rounded up.
        Instr pastRange = code.withReal(Op.FEQ, nearest, Math.scalb(1.0, Long.bitCount(from.max())));
        Instr above = code.op(Op.OR, code.op(less, x, back), pastRange);
        Instr below = code.op(less, back, x);
        Instr negative = code.withReal(Op.FLT, nearest, 0);
        Miss miss = new Miss(either(negative, below, above), either(negative, above, below), negative);
        return code.fromBits(step(code.bits(nearest), miss, rounding), to);
    }

    Instr doubleToFloat(Instr x) {
        Instr nearest = code.convert(Op.F_RESIZE, Type.F32, x);
        if (rounding == Rounding.NEAREST_EVEN) {
            return nearest;
        }
        Miss miss = compare(code.convert(Op.F_RESIZE, Type.F64, nearest), x);
        return code.fromBits(step(code.bits(nearest), miss, rounding), Type.F32);
    }

    /** Gives the bits of a binary16. */
    Instr toHalf(Instr value) {
        Instr x = value.type() == Type.F64 ? roundToOdd(value) : value;
        Instr nearest = code.convert(Op.F_TO_HALF, Type.I32, x);
        if (rounding == Rounding.NEAREST_EVEN) {
            return nearest;
        }
        return step(nearest, compare(code.convert(Op.HALF_TO_F, Type.F32, nearest), x), rounding);
    }

    /** A float whose last bit remembers that something was lost, so that rounding it again equals rounding once. */
    private Instr roundToOdd(Instr x) {
        Instr nearest = code.convert(Op.F_RESIZE, Type.F32, x);
        Miss miss = compare(code.convert(Op.F_RESIZE, Type.F64, nearest), x);
        Instr truncated = step(code.bits(nearest), miss, Rounding.TOWARD_ZERO);
        Instr inexact = code.op(Op.OR, miss.grew, miss.shrank);
        return code.fromBits(code.select(inexact, code.with(Op.OR, truncated, 1), truncated), Type.F32);
    }

    private Miss compare(Instr rounded, Instr exact) {
        Instr roundedSize = code.op(Op.FABS, rounded);
        Instr exactSize = code.op(Op.FABS, exact);
        return new Miss(
                code.op(Op.FLT, exactSize, roundedSize),
                code.op(Op.FLT, roundedSize, exactSize),
                code.withReal(Op.FLT, exact, 0));
    }

    private Instr step(Instr bits, Miss miss, Rounding directed) {
        Instr inward = code.select(miss.grew, code.with(Op.SUB, bits, 1), bits);
        if (directed == Rounding.TOWARD_ZERO) {
            return inward;
        }
        Instr outward = code.select(miss.shrank, code.with(Op.ADD, bits, 1), bits);
        return directed == Rounding.UP
                ? code.select(miss.negative, inward, outward)
                : code.select(miss.negative, outward, inward);
    }

    private Instr either(Instr condition, Instr ifTrue, Instr ifFalse) {
        Instr otherwise = code.op(Op.AND, code.builder().not(condition), ifFalse);
        return code.op(Op.OR, code.op(Op.AND, condition, ifTrue), otherwise);
    }
}
