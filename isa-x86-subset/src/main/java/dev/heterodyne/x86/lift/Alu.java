package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.RflagsBits;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.x86.cpu.Rflags;
import dev.heterodyne.x86.cpu.Slot;

/** Addition, subtraction and logic, with the atomic operations that are made of them. */
final class Alu {
    private Alu() {}

    static boolean lift(Operands x) {
        switch (x.mnemonic()) {
            case Mnemonic.ADD -> x.write(0, add(x, x.modify(0), x.read(1)));
            case Mnemonic.SUB -> x.write(0, subtract(x, x.modify(0), x.read(1)));
            case Mnemonic.CMP -> x.flags.setDifference(x.read(0), x.read(1), x.size(0));
            case Mnemonic.NEG -> x.write(0, subtract(x, x.out.constant(Operands.typeOf(x.size(0)), 0), x.modify(0)));
            case Mnemonic.ADC -> withCarry(x, Op.ADD);
            case Mnemonic.SBB -> withCarry(x, Op.SUB);
            case Mnemonic.INC -> stepByOne(x, Op.ADD);
            case Mnemonic.DEC -> stepByOne(x, Op.SUB);
            case Mnemonic.AND -> x.write(0, logic(x, Op.AND, x.modify(0)));
            case Mnemonic.OR -> x.write(0, logic(x, Op.OR, x.modify(0)));
            case Mnemonic.XOR -> x.write(0, logic(x, Op.XOR, x.modify(0)));
            case Mnemonic.TEST -> logic(x, Op.AND, x.read(0));
            case Mnemonic.NOT -> x.write(0, x.out.not(x.modify(0)));
            case Mnemonic.XADD -> {
                Instr old = x.modify(0);
                Instr sum = add(x, old, x.read(1));
                x.write(1, old);
                x.write(0, sum);
            }
            case Mnemonic.CMPXCHG -> compareAndExchange(x);
            case Mnemonic.CMPXCHG8B -> compareAndExchangePair(x);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static Instr add(Operands x, Instr left, Instr right) {
        x.flags.setSum(left, right, x.size(0));
        return x.out.op(Op.ADD, left, right);
    }

    private static Instr subtract(Operands x, Instr left, Instr right) {
        x.flags.setDifference(left, right, x.size(0));
        return x.out.op(Op.SUB, left, right);
    }

    private static Instr logic(Operands x, Op op, Instr left) {
        // Seen as one value, a register with itself folds.
        boolean same = x.isRegister(0) && x.isRegister(1) && x.registerOf(0) == x.registerOf(1);
        Instr result = x.out.op(op, left, same ? left : x.read(1));
        x.flags.setResult(result, x.size(0), x.out.i64(0));
        return result;
    }

    private static void withCarry(Operands x, Op op) {
        Emitter out = x.out;
        Instr left = x.modify(0);
        Instr right = x.read(1);
        Instr result = out.op(op, out.op(op, left, right), x.number(x.flags.carry(), left.type(), 1));
        x.flags.setResult(result, x.size(0), carriesOf(x, op, left, right, result));
        x.write(0, result);
    }

    /** CF, AF and OF, from the carry out of each bit. */
    private static Instr carriesOf(Operands x, Op op, Instr left, Instr right, Instr result) {
        Emitter out = x.out;
        Instr first = op == Op.ADD ? left : out.not(left);
        Instr lost = op == Op.ADD ? out.not(result) : result;
        Instr carries =
                x.wide(out.op(Op.OR, out.op(Op.AND, first, right), out.op(Op.AND, out.op(Op.OR, first, right), lost)));
        int top = Byte.SIZE * x.size(0) - 1;
        Instr bits = out.op(Op.AND, out.op(Op.SHR_U, carries, top), Rflags.CF);
        if (x.areLive(RflagsBits.AF | RflagsBits.OF)) {
            Instr overflow = x.isSet(out.op(Op.XOR, carries, out.op(Op.SHL, carries, 1)), 1L << top);
            bits = out.op(Op.OR, bits, out.op(Op.AND, out.op(Op.SHL, carries, 1), Rflags.AF));
            bits = out.op(Op.OR, bits, x.flags.bit(overflow, Rflags.OF));
        }
        return bits;
    }

    /** These leave the carry as it is. */
    private static void stepByOne(Operands x, Op op) {
        Emitter out = x.out;
        Instr old = x.modify(0);
        Instr one = out.constant(old.type(), 1);
        if (!x.areLive(RflagsBits.CF)) {
            x.write(0, op == Op.ADD ? add(x, old, one) : subtract(x, old, one));
            return;
        }
        Instr result = out.op(op, old, one);
        Instr others = out.op(Op.AND, carriesOf(x, op, old, one, result), ~Rflags.CF);
        x.flags.setResult(result, x.size(0), out.op(Op.OR, others, x.flags.bit(x.flags.carry(), Rflags.CF)));
        x.write(0, result);
    }

    /** Memory is written even when the comparison fails, and a register is not. */
    private static void compareAndExchange(Operands x) {
        Emitter out = x.out;
        int size = x.size(0);
        Instr old = x.modify(0);
        Instr wanted = x.read(1);
        Instr expected = x.readSlot(Slot.RAX, size);
        x.flags.setDifference(expected, old, size);
        Instr equal = out.op(Op.EQ, x.unsigned(expected, size), x.unsigned(old, size));
        writeSlotUnless(x, equal, Slot.RAX, size, old);
        if (x.isRegister(0)) {
            x.writeRegisterIf(equal, 0, wanted);
        } else {
            x.write(0, out.select(equal, wanted, old));
        }
    }

    private static void compareAndExchangePair(Operands x) {
        Emitter out = x.out;
        Instr old = x.modify(0);
        Instr equal = out.op(Op.EQ, old, pair(x, Slot.RDX, Slot.RAX));
        x.flags.change(Rflags.ZF, x.flags.bit(equal, Rflags.ZF));
        x.write(0, out.select(equal, pair(x, Slot.RCX, Slot.RBX), old));
        writeSlotUnless(x, equal, Slot.RAX, Integer.BYTES, x.narrow(old));
        writeSlotUnless(x, equal, Slot.RDX, Integer.BYTES, x.narrow(out.op(Op.SHR_U, old, Integer.SIZE)));
    }

    private static Instr pair(Operands x, int high, int low) {
        return x.out.op(Op.OR, x.out.op(Op.SHL, x.out.get(high), Integer.SIZE), x.wide(x.readSlot(low, Integer.BYTES)));
    }

    private static void writeSlotUnless(Operands x, Instr condition, int slot, int size, Instr value) {
        Instr old = x.out.get(slot);
        x.writeSlot(slot, size, value);
        x.out.set(slot, x.out.select(condition, old, x.out.get(slot)));
    }
}
