package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.RflagsBits;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.x86.cpu.Rflags;
import dev.heterodyne.x86.cpu.Slot;

/** Shifts and rotations. A count of zero changes no flag, and OF is defined only for a count of one. */
final class Shifts {
    private final Operands x;
    private final Emitter out;
    private final int size;
    private final int bits;
    private final Instr count;
    private final Instr value;

    private Shifts(Operands x) {
        this.x = x;
        out = x.out;
        size = x.size(0);
        bits = Byte.SIZE * size;
        count = out.op(Op.AND, x.narrow(x.read(x.instruction.getOpCount() - 1)), size == Long.BYTES ? 63 : 31);
        value = x.modify(0);
    }

    static boolean lift(Operands x) {
        switch (x.mnemonic()) {
            case Mnemonic.SHL, Mnemonic.SAL -> new Shifts(x).left();
            case Mnemonic.SHR -> new Shifts(x).right(Op.SHR_U);
            case Mnemonic.SAR -> new Shifts(x).right(Op.SHR_S);
            case Mnemonic.SHLD, Mnemonic.SHRD -> new Shifts(x).funnel(x.mnemonic() == Mnemonic.SHLD);
            case Mnemonic.ROL, Mnemonic.ROR -> new Shifts(x).rotate(x.mnemonic() == Mnemonic.ROL);
            case Mnemonic.RCL, Mnemonic.RCR -> new Shifts(x).rotateThroughCarry(x.mnemonic() == Mnemonic.RCL);
            default -> {
                return false;
            }
        }
        return true;
    }

    private Instr top(Instr of) {
        return x.isSet(of, 1L << (bits - 1));
    }

    private Instr oneLess() {
        return out.op(Op.SUB, count, 1);
    }

    private Instr remaining(int from, Instr taken) {
        return out.op(Op.SUB, out.i32(from), taken);
    }

    private void left() {
        finishShift(out.op(Op.SHL, value, count), top(out.op(Op.SHL, value, oneLess())));
    }

    private void right(Op op) {
        Instr extended = op == Op.SHR_S ? x.signed(value, size) : x.unsigned(value, size);
        finishShift(out.op(op, extended, count), x.isSet(out.op(op, extended, oneLess()), 1));
    }

    private void funnel(boolean left) {
        Instr other = x.unsigned(x.read(1), size);
        Op along = left ? Op.SHL : Op.SHR_U;
        Op against = left ? Op.SHR_U : Op.SHL;
        // A shift by the type's whole width has to be made in two steps. It is how a count of zero brings nothing in.
        int early = size == Short.BYTES ? 0 : 1;
        Instr entering = out.op(against, out.op(against, other, early), remaining(bits - early, count));
        Instr own = x.unsigned(value, size);
        Instr last = out.op(along, own, oneLess());
        finishShift(out.op(Op.OR, out.op(along, own, count), entering), left ? top(last) : x.isSet(last, 1));
    }

    /** In every case OF says whether the sign has changed. */
    private Instr carryAndOverflow(Instr result, Instr carry) {
        Instr overflow = x.flags.bit(top(out.op(Op.XOR, value, result)), Rflags.OF);
        return out.op(Op.OR, x.flags.bit(carry, Rflags.CF), overflow);
    }

    private void finishShift(Instr result, Instr carry) {
        if (x.areLive(FlagLiveness.ALL)) {
            Instr others = x.areLive(RflagsBits.CF | RflagsBits.OF) ? carryAndOverflow(result, carry) : out.i64(0);
            Instr[] before = beforeUnlessSure();
            x.flags.setResult(result, size, others);
            restoreIfUnmoved(before);
        }
        x.write(0, result);
    }

    private void finishRotation(Instr result, Instr carry) {
        if (x.areLive(RflagsBits.CF | RflagsBits.OF)) {
            Instr[] before = beforeUnlessSure();
            x.flags.change(Rflags.CF | Rflags.OF, carryAndOverflow(result, carry));
            restoreIfUnmoved(before);
        }
        x.write(0, result);
    }

    private Instr[] beforeUnlessSure() {
        return count.isConstant() && !count.isConstant(0)
                ? new Instr[0]
                : new Instr[] {out.get(Slot.FLAG_RECIPE), out.get(Slot.FLAG_FIRST), out.get(Slot.FLAG_SECOND)};
    }

    private void restoreIfUnmoved(Instr[] before) {
        for (int i = 0; i < before.length; i++) {
            int slot = Slot.FLAG_RECIPE + i;
            out.set(slot, out.select(out.op(Op.EQ, count, 0), before[i], out.get(slot)));
        }
    }

    private void rotate(boolean left) {
        Instr leftward = left ? count : remaining(0, count);
        // A narrow value that is repeated through the word rotates as the word does.
        Instr repeated = size >= Integer.BYTES
                ? value
                : out.op(Op.MUL, x.unsigned(value, size), size == 1 ? 0x0101_0101 : 0x0001_0001);
        Instr result = out.op(Op.ROTL, repeated, leftward);
        finishRotation(result, left ? x.isSet(result, 1) : top(result));
    }

    /** The carry is one more bit of the value. A turn to the right is the rest of a whole turn to the left. */
    private void rotateThroughCarry(boolean left) {
        Instr turn = out.op(Op.REM_U, count, bits + 1);
        Instr leftward = left ? turn : remaining(bits + 1, turn);
        Instr own = x.unsigned(value, size);
        Instr carry = x.flags.carry();
        Instr almost = out.op(Op.SUB, leftward, 1);
        Instr leaving = out.op(Op.SHR_U, own, remaining(bits, leftward));
        Instr rising = out.op(Op.SHL, out.op(Op.OR, out.op(Op.SHL, own, 1), x.number(carry, own.type(), 1)), almost);
        Instr still = out.op(Op.EQ, turn, 0);
        Instr result = out.select(still, value, out.op(Op.OR, rising, out.op(Op.SHR_U, leaving, 1)));
        finishRotation(
                result,
                out.op(Op.OR, out.op(Op.AND, still, carry), out.op(Op.AND, out.not(still), x.isSet(leaving, 1))));
    }
}
