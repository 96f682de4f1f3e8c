package dev.heterodyne.x86.lift;

import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;

/** Takes I64 halves apart into I32 lanes and puts them together. Taking out what has just been put in costs nothing. */
final class Lanes {
    private static final long UPPER = -1L << Integer.SIZE;

    private final Emitter out;

    Lanes(Emitter out) {
        this.out = out;
    }

    private static boolean isShift(Instr value, Op op) {
        return value.op() == op && value.arg(1).isConstant(Integer.SIZE);
    }

    /** Whether the bits under a mask, which is one lane, are plainly zero. */
    private static boolean lacks(Instr value, long lane) {
        Instr mask = value.op() == Op.AND ? value.arg(1) : value;
        if (mask.isConstant()) {
            return (mask.immediate() & lane) == 0;
        }
        return lane == UPPER ? value.op() == Op.ZEXT || isShift(value, Op.SHR_U) : isShift(value, Op.SHL);
    }

    /** The simplest value that agrees with a half in one lane. */
    private static Instr sourceOf(Instr half, long lane) {
        if (half.op() == Op.AND && half.arg(1).isConstant() && (half.arg(1).immediate() & lane) == lane) {
            return half.arg(0);
        }
        // The folder may have made a sum of the OR that joined two lanes.
        if (half.op() == Op.OR || half.op() == Op.ADD) {
            for (int i = 0; i < 2; i++) {
                if (lacks(half.arg(i), ~lane) && lacks(half.arg(1 - i), lane)) {
                    return sourceOf(half.arg(i), lane);
                }
            }
        }
        return half;
    }

    Instr low(Instr half) {
        Instr source = sourceOf(half, ~UPPER);
        return lacks(source, ~UPPER) ? out.i32(0) : out.convert(Op.NARROW, Type.I32, source);
    }

    Instr high(Instr half) {
        Instr source = sourceOf(half, UPPER);
        if (lacks(source, UPPER)) {
            return out.i32(0);
        }
        return out.convert(
                Op.NARROW, Type.I32, isShift(source, Op.SHL) ? source.arg(0) : out.op(Op.SHR_U, source, Integer.SIZE));
    }

    /** A 32-bit lane of a vector. */
    Instr dword(Instr[] halves, int index) {
        return index % 2 == 0 ? low(halves[index / 2]) : high(halves[index / 2]);
    }

    /** A 16-bit lane of a vector, extended to an I32. */
    Instr word(Instr[] halves, int index, boolean signed) {
        Instr dword = dword(halves, index / 2);
        if (index % 2 == 0 && !signed) {
            return out.op(Op.AND, dword, 0xffff);
        }
        return out.op(
                signed ? Op.SHR_S : Op.SHR_U, index % 2 == 0 ? out.op(Op.SHL, dword, Short.SIZE) : dword, Short.SIZE);
    }

    /** An I64 whose upper lane is zero. */
    Instr widen(Instr low) {
        Instr half = low.op() == Op.NARROW ? low.arg(0) : low;
        return isShift(half, Op.SHR_U) && half.type() == Type.I64 ? half : out.convert(Op.ZEXT, Type.I64, low);
    }

    /** An I64 whose lower lane is zero. */
    private Instr raise(Instr high) {
        if (high.op() != Op.NARROW) {
            return out.op(Op.SHL, widen(high), Integer.SIZE);
        }
        Instr half = high.arg(0);
        return isShift(half, Op.SHR_U) ? out.op(Op.AND, half.arg(0), UPPER) : out.op(Op.SHL, half, Integer.SIZE);
    }

    /** The half that two I32 make. */
    Instr join(Instr low, Instr high) {
        boolean together = low.op() == Op.NARROW
                && high.op() == Op.NARROW
                && isShift(high.arg(0), Op.SHR_U)
                && high.arg(0).arg(0).equals(low.arg(0));
        return together ? low.arg(0) : out.op(Op.OR, raise(high), widen(low));
    }

    /** The half that the low 16 bits of four I32 make. */
    Instr joinWords(Instr[] words) {
        return join(joinWords(words[0], words[1]), joinWords(words[2], words[3]));
    }

    /** The I32 that the low 16 bits of two make. */
    Instr joinWords(Instr low, Instr high) {
        return out.op(Op.OR, out.op(Op.AND, low, 0xffff), out.op(Op.SHL, high, Short.SIZE));
    }

    /** A half with another I32 in its low lane. */
    Instr withLow(Instr half, Instr low) {
        return join(low, high(half));
    }
}
