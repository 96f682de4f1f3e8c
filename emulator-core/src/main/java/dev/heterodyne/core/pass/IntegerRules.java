package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import org.jspecify.annotations.Nullable;

/** Identities of integer and bitwise operations. A rule gives null where it does not apply. */
final class IntegerRules {
    /** How far a rule looks through its operands. */
    private static final int REACH = 4;

    private IntegerRules() {}

    static @Nullable Instr apply(Simplify out, Instr instr) {
        Instr a = instr.arg(0);
        Instr b = instr.arg(1);
        if (instr.op().form() == Op.Form.SHIFT) {
            return shift(out, instr.op(), a, b);
        }
        if (b.isConstant()) {
            return withConstant(out, instr.op(), a, b);
        }
        if (a == b) {
            return withItself(out, instr.op(), a);
        }
        Instr simpler = withEitherOrder(out, instr.op(), a, b);
        return simpler == null && ValueTable.commutes(instr.op()) ? withEitherOrder(out, instr.op(), b, a) : simpler;
    }

    private static @Nullable Instr withItself(Simplify out, Op op, Instr a) {
        return switch (op) {
            case SUB, XOR -> out.constant(a.type(), 0);
            case AND, OR, MIN_S, MIN_U, MAX_S, MAX_U -> a;
            default -> null;
        };
    }

    private static @Nullable Instr withConstant(Simplify out, Op op, Instr a, Instr b) {
        boolean associates = op == Op.ADD || op == Op.MUL || op.form() == Op.Form.BITWISE;
        if (associates && a.op() == op && a.arg(1).isConstant()) {
            return out.binary(op, a.arg(0), out.binary(op, a.arg(1), b));
        }
        long unsigned = a.type() == Type.I32 ? Integer.toUnsignedLong((int) b.immediate()) : b.immediate();
        boolean zero = unsigned == 0;
        boolean powerOfTwo = Long.bitCount(unsigned) == 1;
        int exponent = Long.numberOfTrailingZeros(unsigned);
        return switch (op) {
            case ADD -> zero ? a : null;
            case SUB -> out.binary(Op.ADD, a, -b.immediate());
            case MUL -> zero ? b : powerOfTwo ? out.binary(Op.SHL, a, exponent) : null;
            case DIV_S -> unsigned == 1 ? a : null;
            case DIV_U -> powerOfTwo ? out.binary(Op.SHR_U, a, exponent) : null;
            case REM_U -> powerOfTwo ? out.binary(Op.AND, a, unsigned - 1) : null;
            case AND -> zero ? b : b.isConstant(-1) ? a : null;
            case OR -> zero ? a : b.isConstant(-1) ? b : orAsSum(out, a, b);
            case XOR -> zero ? a : ConditionRules.opposite(out, a);
            default -> null;
        };
    }

    /** Compilers write 4 * i + 1 with an OR, which hides that neighbouring addresses differ by a constant. */
    private static @Nullable Instr orAsSum(Simplify out, Instr a, Instr b) {
        int bitsUsed = Long.SIZE - Long.numberOfLeadingZeros(b.immediate());
        return a.type().isInteger() && bitsUsed <= lowZeros(a, REACH) ? out.binary(Op.ADD, a, b) : null;
    }

    /** How many of the value's lowest bits are known to be zero. */
    private static int lowZeros(Instr value, int reach) {
        if (value.isConstant()) {
            return Long.numberOfTrailingZeros(value.immediate());
        }
        if (reach == 0) {
            return 0;
        }
        return switch (value.op()) {
            case SEXT, ZEXT, NARROW -> lowZeros(value.arg(0), reach - 1);
            case SHL -> lowZeros(value.arg(0), reach - 1) + Math.max(0, constantCount(value));
            case MUL -> lowZeros(value.arg(0), reach - 1) + lowZeros(value.arg(1), reach - 1);
            case AND -> Math.max(lowZeros(value.arg(0), reach - 1), lowZeros(value.arg(1), reach - 1));
            case ADD, SUB -> Math.min(lowZeros(value.arg(0), reach - 1), lowZeros(value.arg(1), reach - 1));
            default -> 0;
        };
    }

    /** A shift's count, or -1 if that is not constant. */
    static int constantCount(Instr shift) {
        return shift.arg(1).isConstant()
                ? (int) shift.arg(1).immediate() & (shift.type().bits() - 1)
                : -1;
    }

    private static @Nullable Instr withEitherOrder(Simplify out, Op op, Instr a, Instr b) {
        if (op == Op.SUB && a.op() == Op.ADD && (a.arg(0) == b || a.arg(1) == b)) {
            return a.arg(a.arg(0) == b ? 1 : 0);
        }
        if (op == Op.ADD && a.op() == Op.SUB && a.arg(1) == b) {
            return a.arg(0);
        }
        if (a.op() == Op.SHL && b.op() == Op.SHR_U && a.arg(0) == b.arg(0) && rotates(op, a, b)) {
            return out.binary(Op.ROTL, a.arg(0), a.arg(1));
        }
        if (op.form() == Op.Form.BITWISE && isFlag(a) && isFlag(b) && a.arg(1) == b.arg(1)) {
            return out.make(Op.SELECT, a.type(), out.binary(op, a.arg(0), b.arg(0)), a.arg(1), a.arg(2));
        }
        return null;
    }

    /** A condition held in an integer, as some constant or zero. */
    private static boolean isFlag(Instr value) {
        return Simplify.isChoiceOfConstants(value) && value.arg(2).isConstant(0);
    }

    private static boolean rotates(Op op, Instr left, Instr right) {
        if (constantCount(left) + constantCount(right) == left.type().bits()) {
            return op == Op.OR || op == Op.XOR || op == Op.ADD;
        }
        // With a count of zero the halves overlap, which only OR survives.
        return op == Op.OR && (negates(left, right) || negates(right, left));
    }

    private static boolean negates(Instr shift, Instr other) {
        Instr count = shift.arg(1);
        return count.op() == Op.SUB
                && count.arg(1) == other.arg(1)
                && count.arg(0).isConstant()
                && count.arg(0).immediate() % shift.type().bits() == 0;
    }

    private static @Nullable Instr shift(Simplify out, Op op, Instr a, Instr count) {
        int mask = a.type().bits() - 1;
        if (count.op() == Op.AND && count.arg(1).isConstant() && (count.arg(1).immediate() & mask) == mask) {
            return out.binary(op, a, count.arg(0));
        }
        if (a.isConstant(0) || count.isConstant(0)) {
            return a;
        }
        if (!count.isConstant()) {
            return null;
        }
        long bits = count.immediate() & mask;
        if (bits != count.immediate()) {
            return out.binary(op, a, bits);
        }
        if (a.op() != op || constantCount(a) < 0) {
            return null;
        }
        long total = bits + constantCount(a);
        if (total <= mask || op == Op.ROTL) {
            return out.binary(op, a.arg(0), total);
        }
        return op == Op.SHR_S ? out.binary(op, a.arg(0), mask) : out.constant(a.type(), 0);
    }
}
