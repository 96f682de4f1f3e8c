package dev.heterodyne.x86.lift;

import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;

/** Arithmetic on all the lanes of an I64 at once, without branches: SIMD within a register. */
final class Swar {
    private final Emitter out;
    private final int bits;

    /** All of the first lane, then the lowest and the highest bit of every lane. */
    private final long lane;

    private final long bottoms;
    private final long tops;

    /** Lanes have 8, 16 or 32 bits. */
    Swar(Emitter out, int bits) {
        this.out = out;
        this.bits = bits;
        lane = (1L << bits) - 1;
        bottoms = Long.divideUnsigned(-1, lane);
        tops = bottoms << (bits - 1);
    }

    /** The same number in every lane. */
    Instr repeat(long value) {
        return out.i64((value & lane) * bottoms);
    }

    private Instr xor(Instr a, Instr b) {
        return out.op(Op.XOR, a, b);
    }

    private Instr withoutTops(Instr a) {
        return out.op(Op.AND, a, ~tops);
    }

    /** Each lane's top bit, as 0 or 1. */
    Instr signs(Instr a) {
        boolean isSpread = a.op() == Op.MUL
                && a.arg(1).isConstant(lane)
                && a.arg(0).op() == Op.AND
                && a.arg(0).arg(1).isConstant(bottoms);
        return isSpread ? a.arg(0) : out.op(Op.AND, out.op(Op.SHR_U, a, bits - 1), bottoms);
    }

    /** Each lane's top bit, through the whole lane. */
    Instr spread(Instr a) {
        return out.op(Op.MUL, signs(a), lane);
    }

    private Instr choose(Instr mask, Instr ifSet, Instr ifClear) {
        return xor(ifClear, out.op(Op.AND, xor(ifSet, ifClear), mask));
    }

    Instr add(Instr a, Instr b) {
        return xor(out.op(Op.ADD, withoutTops(a), withoutTops(b)), out.op(Op.AND, xor(a, b), tops));
    }

    Instr subtract(Instr a, Instr b) {
        if (a.equals(b)) {
            return out.i64(0);
        }
        return xor(out.op(Op.SUB, out.op(Op.OR, a, tops), withoutTops(b)), out.op(Op.AND, xor(a, out.not(b)), tops));
    }

    private Instr halfOfDiffering(Instr a, Instr b) {
        return withoutTops(out.op(Op.SHR_U, xor(a, b), 1));
    }

    /** Unsigned, and rounded up. */
    Instr average(Instr a, Instr b) {
        return out.op(Op.SUB, out.op(Op.OR, a, b), halfOfDiffering(a, b));
    }

    /** The mask of the lanes whose sum carries, which shows in the top bit of half of it. */
    private Instr carries(Instr a, Instr b) {
        return spread(out.op(Op.ADD, out.op(Op.AND, a, b), halfOfDiffering(a, b)));
    }

    Instr equal(Instr a, Instr b) {
        Instr differing = xor(a, b);
        return spread(out.not(out.op(Op.OR, out.op(Op.ADD, withoutTops(differing), ~tops), differing)));
    }

    Instr less(Instr a, Instr b, boolean signed) {
        if (a.equals(b)) {
            return out.i64(0);
        }
        if (signed && b.isConstant(0)) {
            return spread(a);
        }
        long bias = signed ? tops : 0;
        return carries(out.op(Op.XOR, a, ~bias), out.op(Op.XOR, b, bias));
    }

    Instr min(Instr a, Instr b, boolean signed) {
        return choose(less(a, b, signed), a, b);
    }

    Instr max(Instr a, Instr b, boolean signed) {
        return choose(less(a, b, signed), b, a);
    }

    Instr addSaturating(Instr a, Instr b, boolean signed) {
        Instr sum = add(a, b);
        return signed ? saturate(a, sum, xor(b, sum)) : out.op(Op.OR, sum, carries(a, b));
    }

    Instr subtractSaturating(Instr a, Instr b, boolean signed) {
        return signed ? saturate(a, subtract(a, b), xor(a, b)) : out.op(Op.SUB, max(a, b, false), b);
    }

    /** A signed result has overflowed where it has not the first operand's sign, and a top bit says that it must. */
    private Instr saturate(Instr first, Instr result, Instr suspect) {
        Instr overflows = spread(out.op(Op.AND, xor(first, result), suspect));
        return choose(overflows, out.op(Op.ADD, signs(first), ~tops), result);
    }

    /** The count is an I32 of at most a lane's bits, and less for {@code SHR_S}. */
    Instr shift(Op op, Instr a, Instr count) {
        Instr kept = out.op(Op.MUL, out.op(Op.SHR_U, out.i64(lane), count), bottoms);
        if (op == Op.SHL) {
            return out.op(Op.SHL, out.op(Op.AND, a, kept), count);
        }
        Instr moved = out.op(Op.AND, out.op(Op.SHR_U, a, count), kept);
        return op == Op.SHR_U ? moved : out.op(Op.OR, moved, out.op(Op.AND, spread(a), out.not(kept)));
    }

    /** The lanes' top bits, side by side at the bottom. One product moves them all, and no two of its terms meet. */
    Instr gatherSigns(Instr a) {
        int count = Long.SIZE / bits;
        long factor = 0;
        for (int i = 0; i < count; i++) {
            factor |= 1L << (Long.SIZE - count + i - bits * i);
        }
        return out.op(Op.SHR_U, out.op(Op.MUL, signs(a), factor), Long.SIZE - count);
    }
}
