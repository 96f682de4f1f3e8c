package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.RflagsBits;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.x86.cpu.Rflags;

/** Tests and scans of bits, and the order of bytes. */
final class Bits {
    private Bits() {}

    static boolean lift(Operands x) {
        switch (x.mnemonic()) {
            case Mnemonic.BT, Mnemonic.BTS, Mnemonic.BTR, Mnemonic.BTC -> test(x);
            case Mnemonic.BSF, Mnemonic.BSR -> scan(x);
            case Mnemonic.BSWAP -> x.write(0, x.size(0) == 2 ? x.out.i32(0) : swapped(x, x.read(0)));
            default -> {
                return false;
            }
        }
        return true;
    }

    private static void test(Operands x) {
        Emitter out = x.out;
        int size = x.size(0);
        Instr number = x.read(1);
        if (x.isMemory(0) && x.isRegister(1)) {
            // A number in a register may reach any distance from the operand.
            x.moveAddress(out.op(Op.AND, out.op(Op.SHR_S, x.signedWide(number, size), 3), -size));
        }
        Instr value = x.mnemonic() == Mnemonic.BT ? x.read(0) : x.modify(0);
        Instr mask = out.op(
                Op.SHL, out.constant(value.type(), 1), out.op(Op.AND, x.narrow(number), (long) Byte.SIZE * size - 1));
        Instr carry = x.flags.bit(out.op(Op.NE, out.op(Op.AND, value, mask), 0), Rflags.CF);
        if (x.areLive(RflagsBits.ZF)) {
            x.flags.change(Rflags.CF, carry);
        } else {
            x.flags.setBits(carry);
        }
        switch (x.mnemonic()) {
            case Mnemonic.BTS -> x.write(0, out.op(Op.OR, value, mask));
            case Mnemonic.BTR -> x.write(0, out.op(Op.AND, value, out.not(mask)));
            case Mnemonic.BTC -> x.write(0, out.op(Op.XOR, value, mask));
            default -> {}
        }
    }

    /** A source of zero leaves the destination as it was, which AMD documents and programs rely on. */
    private static void scan(Operands x) {
        Emitter out = x.out;
        Instr source = x.unsigned(x.read(1), x.size(1));
        Instr position = x.mnemonic() == Mnemonic.BSF
                ? out.op(Op.CTZ, source)
                : out.op(Op.XOR, out.op(Op.CLZ, source), source.type().bits() - 1L);
        x.flags.setResult(source, x.size(1), out.i64(0));
        x.writeRegisterIf(out.op(Op.NE, source, 0), 0, position);
    }

    private static Instr swapped(Operands x, Instr value) {
        Emitter out = x.out;
        Instr result = value;
        int half = value.type().bits() / 2;
        for (int width = Byte.SIZE; width < half; width *= 2) {
            long lower = Long.divideUnsigned(-1, (1L << width) + 1);
            result = out.op(
                    Op.OR,
                    out.op(Op.SHL, out.op(Op.AND, result, lower), width),
                    out.op(Op.AND, out.op(Op.SHR_U, result, width), lower));
        }
        return out.op(Op.ROTL, result, half);
    }
}
