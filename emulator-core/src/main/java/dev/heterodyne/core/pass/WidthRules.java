package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Rules that move work from 64 bits to 32. OpenCL's ids are 64 bits wide and its programs mostly keep them in an int,
 * which compilers express with shifts and masks. A rule gives null where it does not apply.
 */
final class WidthRules {
    private static final long LOW_HALF = 0xffffffffL;

    /** How far a rule looks through its operands. */
    private static final int REACH = 5;

    private WidthRules() {}

    static @Nullable Instr applyToConversion(Simplify out, Instr instr) {
        Instr a = instr.arg(0);
        return switch (instr.op()) {
            case BITCAST -> a.op() == Op.BITCAST ? a.arg(0) : null;
            case NARROW -> isExtension(a) ? a.arg(0) : pushNarrowing(out, a);
            case S_TO_F ->
                isExtension(a) ? out.make(a.op() == Op.SEXT ? Op.S_TO_F : Op.U_TO_F, instr.type(), a.arg(0)) : null;
            case U_TO_F -> a.op() == Op.ZEXT ? out.make(Op.U_TO_F, instr.type(), a.arg(0)) : null;
            default -> null;
        };
    }

    private static boolean isExtension(Instr value) {
        return value.op() == Op.SEXT || value.op() == Op.ZEXT;
    }

    static Instr narrow(Simplify out, Instr value) {
        return out.make(Op.NARROW, Type.I32, value);
    }

    /** Whether a wide value is what an extension gives for some narrow one. */
    static boolean fits(Op extension, Instr value) {
        long bits = value.immediate();
        return value.isConstant()
                ? bits == (extension == Op.SEXT ? (int) bits : bits & LOW_HALF)
                : value.op() == extension;
    }

    private static @Nullable Instr pushNarrowing(Simplify out, Instr wide) {
        if (wide.op() == Op.SHL && IntegerRules.constantCount(wide) >= Integer.SIZE) {
            return out.constant(Type.I32, 0);
        }
        if (!narrowsWell(wide)) {
            return null;
        }
        return switch (wide.op()) {
            case SHL -> out.binary(Op.SHL, narrow(out, wide.arg(0)), wide.arg(1));
            case SELECT ->
                out.make(Op.SELECT, Type.I32, wide.arg(0), narrow(out, wide.arg(1)), narrow(out, wide.arg(2)));
            default -> out.binary(wide.op(), narrow(out, wide.arg(0)), narrow(out, wide.arg(1)));
        };
    }

    /** Whether computing the low half alone would cancel an extension, and leave no more narrowings than one. */
    private static boolean narrowsWell(Instr wide) {
        Leaves leaves = new Leaves();
        leaves.count(wide, REACH);
        return leaves.extensions > 0 && leaves.opaque <= 1;
    }

    /** What an expression is made from, looking through the operations whose low half needs only low halves. */
    private static final class Leaves {
        int extensions;
        int opaque;

        void count(Instr value, int reach) {
            Op op = value.op();
            if (isExtension(value)) {
                extensions++;
            } else if (op == Op.CONST || (op == Op.LOAD && value.space() == Space.KERNARG) || opaque > 1) {
                // An argument is narrowed once for the whole launch.
                return;
            } else if (reach == 0) {
                opaque++;
            } else if (op == Op.ADD
                    || op == Op.SUB
                    || op == Op.MUL
                    || op.form() == Op.Form.BITWISE
                    || op == Op.SELECT) {
                count(value.arg(value.argCount() - 2), reach - 1);
                count(value.arg(value.argCount() - 1), reach - 1);
            } else if (op == Op.SHL && value.arg(1).isConstant() && IntegerRules.constantCount(value) < Integer.SIZE) {
                count(value.arg(0), reach - 1);
            } else {
                opaque++;
            }
        }
    }

    static @Nullable Instr applyToWide(Simplify out, Instr instr) {
        Instr a = instr.arg(0);
        Instr b = instr.arg(1);
        return switch (instr.op()) {
            case AND -> b.isConstant() ? mask(out, a, b.immediate()) : null;
            case SHR_S, SHR_U ->
                b.isConstant() ? shiftRight(out, instr.op(), a, IntegerRules.constantCount(instr)) : null;
            case DIV_U, REM_U, MIN_U, MAX_U -> onNarrow(out, Op.ZEXT, instr);
            case MIN_S, MAX_S -> onNarrow(out, Op.SEXT, instr);
            default -> null;
        };
    }

    private static @Nullable Instr onNarrow(Simplify out, Op extension, Instr instr) {
        if (!fits(extension, instr.arg(0)) || !fits(extension, instr.arg(1))) {
            return null;
        }
        return out.make(
                extension, Type.I64, out.binary(instr.op(), narrow(out, instr.arg(0)), narrow(out, instr.arg(1))));
    }

    private static @Nullable Instr mask(Simplify out, Instr a, long mask) {
        if (mask == LOW_HALF || a.op() == Op.ZEXT || ((mask & LOW_HALF) == mask && narrowsWell(a))) {
            return out.make(Op.ZEXT, Type.I64, out.binary(Op.AND, narrow(out, a), mask));
        }
        int count = a.op() == Op.SHL ? IntegerRules.constantCount(a) : -1;
        if (count > 0 && mask >>> count == LOW_HALF) {
            return out.binary(Op.SHL, out.binary(Op.AND, a.arg(0), LOW_HALF), count);
        }
        return null;
    }

    private static @Nullable Instr shiftRight(Simplify out, Op op, Instr a, int count) {
        if (count < Integer.SIZE && (a.op() == Op.ZEXT || (a.op() == Op.SEXT && op == Op.SHR_S))) {
            return out.make(a.op(), Type.I64, out.binary(a.op() == Op.ZEXT ? Op.SHR_U : op, a.arg(0), count));
        }
        if (!isLowHalfZero(a, REACH)) {
            return null;
        }
        Instr high = out.binary(op, highHalf(out, a), Math.max(0, count - Integer.SIZE));
        Instr extended = out.make(op == Op.SHR_S ? Op.SEXT : Op.ZEXT, Type.I64, high);
        return out.binary(Op.SHL, extended, Math.max(0, Integer.SIZE - count));
    }

    private static boolean isLowHalfZero(Instr value, int reach) {
        return switch (value.op()) {
            case CONST -> (int) value.immediate() == 0;
            case SHL -> IntegerRules.constantCount(value) >= Integer.SIZE;
            case MUL -> reach > 0 && isLowHalfZero(value.arg(1), reach - 1);
            case ADD, SUB, AND, OR, XOR ->
                reach > 0 && isLowHalfZero(value.arg(0), reach - 1) && isLowHalfZero(value.arg(1), reach - 1);
            default -> false;
        };
    }

    /** The upper 32 bits of a value that {@link #isLowHalfZero}. */
    private static Instr highHalf(Simplify out, Instr value) {
        return switch (value.op()) {
            case CONST -> out.constant(Type.I32, value.immediate() >> Integer.SIZE);
            case SHL -> out.binary(Op.SHL, narrow(out, value.arg(0)), IntegerRules.constantCount(value) - Integer.SIZE);
            case MUL -> out.binary(Op.MUL, narrow(out, value.arg(0)), highHalf(out, value.arg(1)));
            default -> out.binary(value.op(), highHalf(out, value.arg(0)), highHalf(out, value.arg(1)));
        };
    }
}
