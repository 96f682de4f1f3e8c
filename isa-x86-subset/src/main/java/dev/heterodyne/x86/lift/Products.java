package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Mnemonic;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.x86.cpu.Rflags;
import dev.heterodyne.x86.cpu.Slot;
import dev.heterodyne.x86.cpu.Trap;

/** Multiplication and division. */
final class Products {
    private Products() {}

    static boolean lift(Operands x) {
        switch (x.mnemonic()) {
            case Mnemonic.MUL -> multiplyAccumulator(x, false);
            case Mnemonic.IMUL -> {
                int count = x.instruction.getOpCount();
                if (count == 1) {
                    multiplyAccumulator(x, true);
                } else {
                    Instr left = x.read(count - 2);
                    Instr right = x.read(count - 1);
                    Instr low = x.out.op(Op.MUL, left, right);
                    setOverflow(x, true, low, highHalf(x, true, left, right));
                    x.write(0, low);
                }
            }
            case Mnemonic.DIV, Mnemonic.IDIV -> {
                if (x.size(0) == Long.BYTES) {
                    divideQuadwords(x, x.mnemonic() == Mnemonic.IDIV);
                } else {
                    divide(x, x.mnemonic() == Mnemonic.IDIV);
                }
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private static Instr extended(Operands x, boolean signed, Instr value, int size) {
        return signed ? x.signed(value, size) : x.unsigned(value, size);
    }

    private static Instr highHalf(Operands x, boolean signed, Instr left, Instr right) {
        int size = x.size(0);
        if (size >= Integer.BYTES) {
            return x.out.op(signed ? Op.MULHI_S : Op.MULHI_U, left, right);
        }
        Instr product = x.out.op(Op.MUL, extended(x, signed, left, size), extended(x, signed, right, size));
        return x.out.op(signed ? Op.SHR_S : Op.SHR_U, product, (long) Byte.SIZE * size);
    }

    private static void setOverflow(Operands x, boolean signed, Instr low, Instr high) {
        int size = x.size(0);
        Instr plain = signed ? x.out.op(Op.SHR_S, x.signed(low, size), -1) : x.out.constant(low.type(), 0);
        x.flags.setResult(low, size, x.flags.bit(x.out.op(Op.NE, high, plain), Rflags.CF | Rflags.OF));
    }

    private static void multiplyAccumulator(Operands x, boolean signed) {
        Instr left = x.readSlot(Slot.RAX, x.size(0));
        Instr right = x.read(0);
        Instr low = x.out.op(Op.MUL, left, right);
        Instr high = highHalf(x, signed, left, right);
        setOverflow(x, signed, low, high);
        writePair(x, high, low);
    }

    /** Bytes pair up in ax, and wider values in rdx and rax. */
    private static void writePair(Operands x, Instr high, Instr low) {
        int size = x.size(0);
        if (size == 1) {
            x.writeSlot(Slot.RAX, 2, x.out.op(Op.OR, x.out.op(Op.SHL, high, Byte.SIZE), x.unsigned(low, 1)));
        } else {
            x.writeSlot(Slot.RAX, size, low);
            x.writeSlot(Slot.RDX, size, high);
        }
    }

    private static Instr extendedWide(Operands x, boolean signed, Instr value, int size) {
        return signed ? x.signedWide(value, size) : x.wide(x.unsigned(value, size));
    }

    private static void divide(Operands x, boolean signed) {
        Emitter out = x.out;
        int size = x.size(0);
        Instr divisor = extendedWide(x, signed, x.read(0), size);
        Instr low = x.readSlot(Slot.RAX, size);
        Instr high = size == 1 ? out.op(Op.SHR_U, low, Byte.SIZE) : x.readSlot(Slot.RDX, size);
        Instr dividend = out.op(
                Op.OR,
                out.op(Op.SHL, extendedWide(x, signed, high, size), (long) Byte.SIZE * size),
                extendedWide(x, false, low, size));

        Instr quotient = out.op(signed ? Op.DIV_S : Op.DIV_U, dividend, divisor);
        Instr fits = out.op(Op.EQ, quotient, extendedWide(x, signed, x.narrow(quotient), size));
        out.require(out.op(Op.AND, out.op(Op.NE, divisor, 0), fits), Trap.Cause.DIVIDE_ERROR.raise);
        writePair(x, x.narrow(out.op(Op.SUB, dividend, out.op(Op.MUL, quotient, divisor))), x.narrow(quotient));
    }

    /** A dividend seldom needs more than one quadword, so the rest is left to a helper. */
    private static void divideQuadwords(Operands x, boolean signed) {
        Emitter out = x.out;
        Instr divisor = x.read(0);
        Instr low = out.get(Slot.RAX);
        Instr high = out.get(Slot.RDX);
        Instr simple = out.op(Op.EQ, high, signed ? out.op(Op.SHR_S, low, -1) : out.i64(0));
        out.publish(Slot.RDX);
        if (signed) {
            Instr plain = out.op(
                    Op.AND, simple, out.op(Op.AND, out.op(Op.NE, divisor, 0), out.op(Op.NE, low, Long.MIN_VALUE)));
            Instr fits = out.quickOr(plain, out.i64(1), WideDivision.SIGNED_FITS, low, divisor);
            out.require(out.op(Op.NE, fits, 0), Trap.Cause.DIVIDE_ERROR.raise);
        } else {
            out.require(out.op(Op.LT_U, high, divisor), Trap.Cause.DIVIDE_ERROR.raise);
        }
        Instr quick = out.op(signed ? Op.DIV_S : Op.DIV_U, low, divisor);
        Instr quotient = out.quickOr(simple, quick, signed ? WideDivision.SIGNED : WideDivision.UNSIGNED, low, divisor);
        writePair(x, out.op(Op.SUB, low, out.op(Op.MUL, quotient, divisor)), quotient);
    }
}
