package dev.heterodyne.compiler.lower;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.Arrays;

/**
 * Emits integer operations on whole registers. It folds what is trivial, so that general code costs nothing in the
 * simple case, and keeps track of how many bits each result needs, so that no value is extended twice.
 */
final class Emitter {
    /** Deep enough for the index expressions of tiled kernels; each level can double the work. */
    private static final int NARROWING_DEPTH = 6;

    private final Builder builder;
    /** By instruction, with zero for "all of them". */
    private byte[] unsignedBits = new byte[256];

    private byte[] signedBits = new byte[256];

    Emitter(Builder builder) {
        this.builder = builder;
    }

    Builder builder() {
        return builder;
    }

    /** A width from which the register is known to be zero-extended. */
    int unsignedBits(Instr value) {
        int all = value.type().bits();
        if (value.isConstant()) {
            return Math.min(all, 64 - Long.numberOfLeadingZeros(value.immediate()));
        }
        return noted(unsignedBits, value);
    }

    /** A width from which the register is known to be sign-extended. */
    int signedBits(Instr value) {
        if (value.isConstant()) {
            return 65 - Long.numberOfLeadingZeros(value.immediate() ^ (value.immediate() >> 63));
        }
        return Math.min(noted(signedBits, value), unsignedBits(value) + 1);
    }

    private static int noted(byte[] table, Instr value) {
        return value.id() < table.length && table[value.id()] != 0
                ? table[value.id()]
                : value.type().bits();
    }

    /** Records that a new register is extended from a width. */
    Instr noteExtended(Instr value, int width, boolean signed) {
        return signed ? note(value, 64, width) : note(value, width, 64);
    }

    private Instr note(Instr value, int unsigned, int signed) {
        if (value.id() >= unsignedBits.length) {
            unsignedBits = Arrays.copyOf(unsignedBits, value.id() * 2);
            signedBits = Arrays.copyOf(signedBits, value.id() * 2);
        }
        unsignedBits[value.id()] = (byte) Math.clamp(unsigned, 1, value.type().bits());
        signedBits[value.id()] = (byte) Math.clamp(signed, 1, value.type().bits());
        return value;
    }

    /** Makes the bits above a width zeros or copies of the sign. */
    Instr extend(Instr value, int width, boolean signed) {
        if ((signed ? signedBits(value) : unsignedBits(value)) <= width) {
            return value;
        }
        int spare = value.type().bits() - width;
        return signed ? op(Op.SHR_S, op(Op.SHL, value, spare), spare) : op(Op.AND, value, (1L << width) - 1);
    }

    /** An operation with a constant second operand. */
    Instr op(Op op, Instr left, long right) {
        return op(op, left, builder.constant(op.form() == Op.Form.SHIFT ? Type.I32 : left.type(), right));
    }

    Instr op(Op op, Instr left, Instr right) {
        if (left.isConstant() && right.isConstant()) {
            Type result = op.isComparison() ? Type.I1 : left.type();
            return builder.constant(
                    result, Arithmetic.evaluate(op, result, left.type(), left.immediate(), right.immediate(), 0));
        }
        boolean zeroIsNeutral = op == Op.ADD || op == Op.OR || op == Op.XOR;
        boolean zeroAbsorbs = op == Op.MUL || op == Op.MULHI_U || op == Op.AND;
        boolean shifts = op.form() == Op.Form.SHIFT;
        if (right.isConstant(0) && (zeroIsNeutral || zeroAbsorbs || shifts || op == Op.SUB)) {
            return zeroAbsorbs ? right : left;
        } else if (left.isConstant(0) && (zeroIsNeutral || zeroAbsorbs || shifts)) {
            return zeroIsNeutral ? right : left;
        }
        Instr result = builder.op(op, left, right);
        return result.type() == Type.I1 ? result : noteResult(result, left, right);
    }

    private Instr noteResult(Instr result, Instr left, Instr right) {
        int leftUnsigned = unsignedBits(left);
        int leftSigned = signedBits(left);
        int rightUnsigned = unsignedBits(right);
        int unsigned = Math.max(leftUnsigned, rightUnsigned);
        int signed = Math.max(leftSigned, signedBits(right));
        int count = right.isConstant() ? (int) right.immediate() & (left.type().bits() - 1) : 0;
        return switch (result.op()) {
            case AND, MIN_U -> note(result, Math.min(leftUnsigned, rightUnsigned), signed);
            case OR, XOR, MAX_U, MIN_S, MAX_S -> note(result, unsigned, signed);
            case ADD -> note(result, unsigned + 1, signed + 1);
            case SUB -> note(result, 64, signed + 1);
            case MUL -> note(result, leftUnsigned + rightUnsigned, leftSigned + signedBits(right));
            case DIV_U -> note(result, leftUnsigned, 64);
            case REM_U -> note(result, Math.min(leftUnsigned, rightUnsigned), 64);
            case DIV_S, REM_S -> note(result, 64, leftSigned + 1);
            case SHL -> right.isConstant() ? note(result, leftUnsigned + count, leftSigned + count) : result;
            case SHR_U -> note(result, leftUnsigned - count, 64);
            case SHR_S -> note(result, 64, leftSigned - count);
            default -> result;
        };
    }

    Instr not(Instr value) {
        return op(Op.XOR, value, -1);
    }

    /** Chooses between values of any type. */
    Instr select(Instr condition, Instr ifTrue, Instr ifFalse) {
        if (condition.isConstant() || ifTrue == ifFalse) {
            return condition.isConstant(0) ? ifFalse : ifTrue;
        } else if (ifTrue.type() == Type.I1 && ifTrue.isConstant(1)) {
            return op(Op.OR, condition, ifFalse);
        } else if (ifTrue.type() == Type.I1 && ifFalse.isConstant(0)) {
            return op(Op.AND, condition, ifTrue);
        }
        Instr result = builder.select(condition, ifTrue, ifFalse);
        if (result.type().isInteger()) {
            int unsigned = Math.max(unsignedBits(ifTrue), unsignedBits(ifFalse));
            note(result, unsigned, Math.max(signedBits(ifTrue), signedBits(ifFalse)));
        }
        return result;
    }

    /** An I1 as 0 or 1 of an integer type. */
    Instr number(Instr condition, Type type) {
        return select(condition, builder.constant(type, 1), builder.constant(type, 0));
    }

    /** An I32 as an I64. */
    Instr widen(Instr value, boolean signed) {
        if (value.isConstant()) {
            return builder.i64(signed ? value.immediate() : value.immediate() & 0xffff_ffffL);
        }
        Instr wide = builder.convert(signed ? Op.SEXT : Op.ZEXT, Type.I64, value);
        return noteExtended(wide, signed ? signedBits(value) : unsignedBits(value), signed);
    }

    /** The low half of an I64, or an I32 as it is. */
    Instr low(Instr value) {
        if (value.type() == Type.I32) {
            return value;
        } else if (value.isConstant()) {
            return builder.constant(Type.I32, value.immediate());
        } else if (value.op() == Op.SEXT || value.op() == Op.ZEXT) {
            return value.arg(0);
        }
        return note(builder.convert(Op.NARROW, Type.I32, value), unsignedBits(value), signedBits(value));
    }

    /** Like {@link #low}, but works the value out again in 32 bits, in the hope that the wide one then goes unused. */
    Instr recomputeLow(Instr value) {
        return recomputeLow(value, NARROWING_DEPTH);
    }

    private Instr recomputeLow(Instr value, int depth) {
        if (value.type() == Type.I32 || depth == 0) {
            return low(value);
        }
        return switch (value.op()) {
            case AND ->
                value.arg(1).isConstant(0xffff_ffffL) ? recomputeLow(value.arg(0), depth - 1) : redo(value, depth);
            case ADD, SUB, MUL, OR, XOR -> redo(value, depth);
            case SHL -> shiftsBy(value, 0, 31) ? redo(value, depth) : low(value);
            case SHR_S, SHR_U -> {
                // LLVM spells "(long) (int) x << n" as "x << 32 >> 32 - n".
                Instr shifted = value.arg(0);
                yield shiftsBy(value, 1, 32) && shifted.op() == Op.SHL && shiftsBy(shifted, 32, 32)
                        ? op(
                                Op.SHL,
                                recomputeLow(shifted.arg(0), depth - 1),
                                32 - value.arg(1).immediate())
                        : low(value);
            }
            default -> low(value);
        };
    }

    private Instr redo(Instr value, int depth) {
        return op(value.op(), recomputeLow(value.arg(0), depth - 1), recomputeLow(value.arg(1), depth - 1));
    }

    private static boolean shiftsBy(Instr shift, int least, int most) {
        Instr count = shift.arg(1);
        return count.isConstant() && count.immediate() >= least && count.immediate() <= most;
    }

    Instr bitcast(Instr value, Type to) {
        if (value.type() == to) {
            return value;
        } else if (value.isConstant()) {
            return builder.constant(to, value.immediate());
        }
        return value.op() == Op.BITCAST ? value.arg(0) : builder.convert(Op.BITCAST, to, value);
    }
}
