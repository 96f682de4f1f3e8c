package dev.heterodyne.pacdsp.compiler.lower;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;

/** Division of a word by a constant, as a product with its reciprocal (Granlund and Montgomery, PLDI 1994). */
final class ConstantDivision {
    private static final int SIGN_BIT = Integer.SIZE - 1;

    private ConstantDivision() {}

    static boolean applies(Instr instr) {
        Op op = instr.op();
        return (op == Op.DIV_S || op == Op.DIV_U || op == Op.REM_S || op == Op.REM_U)
                && instr.type() == Type.I32
                && instr.arg(1).isConstant()
                && instr.arg(1).immediate() > 1;
    }

    static Instr emit(Builder out, Op op, Instr x, int divisor) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(divisor - 1);
        Instr quotient =
                op == Op.DIV_S || op == Op.REM_S ? signed(out, x, divisor, bits) : unsigned(out, x, divisor, bits);
        return op == Op.DIV_S || op == Op.DIV_U
                ? quotient
                : out.op(Op.SUB, x, out.op(Op.MUL, quotient, out.i32(divisor)));
    }

    /** The multiplier has 33 bits, and its top one is added in without overflow. */
    private static Instr unsigned(Builder out, Instr x, int divisor, int bits) {
        long multiplier = (((1L << bits) - divisor) << Integer.SIZE) / divisor + 1;
        Instr high = out.op(Op.MULHI_U, x, out.i32((int) multiplier));
        Instr half = out.op(Op.SHR_U, out.op(Op.SUB, x, high), out.i32(1));
        return out.op(Op.SHR_U, out.op(Op.ADD, high, half), out.i32(bits - 1));
    }

    private static Instr signed(Builder out, Instr x, int divisor, int bits) {
        Instr sign = out.op(Op.SHR_S, x, out.i32(SIGN_BIT));
        if (Integer.bitCount(divisor) == 1) {
            return out.op(Op.SHR_S, out.op(Op.ADD, x, out.op(Op.AND, sign, out.i32(divisor - 1))), out.i32(bits));
        }
        long multiplier = (1L << (SIGN_BIT + bits)) / divisor + 1;
        Instr high = out.op(Op.ADD, x, out.op(Op.MULHI_S, x, out.i32((int) multiplier)));
        return out.op(Op.SUB, out.op(Op.SHR_S, high, out.i32(bits - 1)), sign);
    }
}
