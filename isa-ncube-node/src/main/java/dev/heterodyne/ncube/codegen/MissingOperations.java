package dev.heterodyne.ncube.codegen;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import org.jspecify.annotations.Nullable;

/** Spells out the operations on words and reals that the node has no instruction for. */
final class MissingOperations extends Rewrite {
    private static final int SIGN_BIT = Integer.SIZE - 1;
    private static final int HALF = Integer.SIZE / 2;
    private static final int LOW_HALF = 0xffff;

    MissingOperations(Function function) {
        super(function);
    }

    @Override
    @Nullable
    Instr replacement(Instr instr) {
        if (!instr.op().isArithmetic()) {
            return null;
        }
        Instr a = instr.arg(0);
        Instr b = instr.arg(instr.argCount() - 1);
        return switch (instr.op()) {
            case DIV_S, REM_S -> divide(instr.op(), a, b);
            case DIV_U -> quotient(a, b);
            case REM_U -> ir.op(Op.SUB, a, ir.op(Op.MUL, quotient(a, b), b));
            case MULHI_U -> upperProduct(a, b);
            case MULHI_S -> ir.op(Op.SUB, upperProduct(a, b), ir.op(Op.ADD, ifNegative(a, b), ifNegative(b, a)));
            case POPCOUNT -> ones(a);
            case CLZ -> ones(ir.not(smeared(a)));
            case U_TO_F -> fromUnsigned(a, instr.type());
            case F_TO_U -> toUnsigned(a);
            case FMIN -> ir.select(ir.op(Op.OR, ir.op(Op.FLT, b, a), ir.op(Op.FNE, a, a)), b, a);
            case FMAX -> ir.select(ir.op(Op.OR, ir.op(Op.FLT, a, b), ir.op(Op.FNE, a, a)), b, a);
            case RINT -> ir.op(Op.COPYSIGN, nearestWhole(ir.op(Op.FABS, a)), a);
            case TRUNC -> ir.op(Op.COPYSIGN, floor(ir.op(Op.FABS, a)), a);
            case FLOOR -> floor(a);
            case CEIL -> ir.op(Op.FNEG, floor(ir.op(Op.FNEG, a)));
            default -> null;
        };
    }

    private Instr divide(Op op, Instr a, Instr b) {
        return b.isConstant() && !b.isConstant(0)
                ? ir.op(op, a, b)
                : ir.call(op == Op.DIV_S ? Markers.DIVIDE : Markers.REMAINDER, a, b);
    }

    /** Half the dividend has no sign, and leaves the quotient short by at most one. */
    private Instr quotient(Instr a, Instr b) {
        Instr even = op(Op.SHL, divide(Op.DIV_S, op(Op.SHR_U, a, 1), b), 1);
        Instr estimate = ir.select(op(Op.LT_S, b, 0), ir.i32(0), even);
        Instr enough = ir.op(Op.LT_U, ir.op(Op.SUB, a, ir.op(Op.MUL, estimate, b)), b);
        return ir.op(Op.SUB, op(Op.ADD, estimate, 1), ir.select(enough, ir.i32(1), ir.i32(0)));
    }

    private Instr upperProduct(Instr a, Instr b) {
        Instr aLow = op(Op.AND, a, LOW_HALF);
        Instr aHigh = op(Op.SHR_U, a, HALF);
        Instr bLow = op(Op.AND, b, LOW_HALF);
        Instr bHigh = op(Op.SHR_U, b, HALF);
        Instr first = ir.op(Op.ADD, ir.op(Op.MUL, aHigh, bLow), op(Op.SHR_U, ir.op(Op.MUL, aLow, bLow), HALF));
        Instr second = ir.op(Op.ADD, ir.op(Op.MUL, aLow, bHigh), op(Op.AND, first, LOW_HALF));
        Instr carried = ir.op(Op.ADD, op(Op.SHR_U, first, HALF), op(Op.SHR_U, second, HALF));
        return ir.op(Op.ADD, ir.op(Op.MUL, aHigh, bHigh), carried);
    }

    private Instr ifNegative(Instr tested, Instr value) {
        return ir.op(Op.AND, op(Op.SHR_S, tested, SIGN_BIT), value);
    }

    private Instr ones(Instr word) {
        Instr twos = ir.op(Op.SUB, word, op(Op.AND, op(Op.SHR_U, word, 1), 0x5555_5555));
        Instr fours = ir.op(Op.ADD, op(Op.AND, twos, 0x3333_3333), op(Op.AND, op(Op.SHR_U, twos, 2), 0x3333_3333));
        Instr bytes = op(Op.AND, ir.op(Op.ADD, fours, op(Op.SHR_U, fours, 4)), 0x0f0f_0f0f);
        return op(Op.SHR_U, op(Op.MUL, bytes, 0x0101_0101), Integer.SIZE - Byte.SIZE);
    }

    /** With every bit below the highest one set. */
    private Instr smeared(Instr word) {
        Instr result = word;
        for (int shift = 1; shift < Integer.SIZE; shift *= 2) {
            result = ir.op(Op.OR, result, op(Op.SHR_U, result, shift));
        }
        return result;
    }

    private Instr resized(Instr real, Type to) {
        return real.type() == to ? real : ir.convert(Op.F_RESIZE, to, real);
    }

    private Instr fromUnsigned(Instr word, Type to) {
        Instr lowered = ir.convert(Op.S_TO_F, Type.F64, op(Op.XOR, word, Integer.MIN_VALUE));
        return resized(ir.op(Op.FADD, lowered, ir.real(Type.F64, 0x1p31)), to);
    }

    /** Each conversion saturates, so the two parts add up over the whole range. */
    private Instr toUnsigned(Instr real) {
        Instr middle = ir.real(real.type(), 0x1p31);
        Instr upper = op(Op.XOR, ir.convert(Op.F_TO_S, Type.I32, ir.op(Op.FSUB, real, middle)), Integer.MIN_VALUE);
        Instr lower = op(Op.MAX_S, ir.convert(Op.F_TO_S, Type.I32, real), 0);
        return ir.select(ir.op(Op.FLE, middle, real), upper, lower);
    }

    /** Adding a number that has no fraction bits rounds them away. */
    private Instr nearestWhole(Instr magnitude) {
        Instr whole = ir.real(magnitude.type(), magnitude.type() == Type.F32 ? 0x1p23 : 0x1p52);
        Instr rounded = ir.op(Op.FSUB, ir.op(Op.FADD, magnitude, whole), whole);
        return ir.select(ir.op(Op.FLT, magnitude, whole), rounded, magnitude);
    }

    private Instr floor(Instr real) {
        Instr nearest = ir.op(Op.COPYSIGN, nearestWhole(ir.op(Op.FABS, real)), real);
        return ir.select(ir.op(Op.FLT, real, nearest), ir.op(Op.FSUB, nearest, ir.real(real.type(), 1)), nearest);
    }
}
