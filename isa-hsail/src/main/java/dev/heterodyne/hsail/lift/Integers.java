package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Opcode;

/** Integer arithmetic. An element of 8 or 16 bits comes extended, and its result need not be. */
final class Integers {
    private Integers() {}

    static Instr value(Machine m, Opcode opcode, DataType type, Instr[] args) {
        boolean signed = type.isSigned();
        Instr a = args[0];
        Instr b = args[Math.min(1, args.length - 1)];
        return switch (opcode) {
            case ADD -> m.op(Op.ADD, a, b);
            case SUB -> m.op(Op.SUB, a, b);
            case MUL, MUL24 -> m.op(Op.MUL, a, b);
            case MAD, MAD24 -> m.op(Op.ADD, m.op(Op.MUL, a, b), args[2]);
            case MULHI ->
                type.bytes() < Integer.BYTES ? m.op(Op.SHR_U, m.op(Op.MUL, a, b), type.bits()) : high(m, signed, a, b);
            case MUL24HI -> high(m, signed, a, b);
            case MAD24HI -> m.op(Op.ADD, high(m, signed, a, b), args[2]);
            case DIV -> m.op(signed ? Op.DIV_S : Op.DIV_U, a, b);
            case REM -> m.op(signed ? Op.REM_S : Op.REM_U, a, b);
            case MIN -> m.compute(signed ? Op.MIN_S : Op.MIN_U, a.type(), a, b);
            case MAX -> m.op(signed ? Op.MAX_S : Op.MAX_U, a, b);
            case NEG -> m.op(Op.SUB, m.like(a, 0), a);
            case ABS -> m.op(Op.MAX_S, a, m.op(Op.SUB, m.like(a, 0), a));
            case CARRY -> m.either(m.op(Op.LT_U, m.op(Op.ADD, a, b), a), a.type(), 1);
            case BORROW -> m.either(m.op(Op.LT_U, a, b), a.type(), 1);
            case SHL -> m.op(Op.SHL, a, b);
            case SHR -> m.op(signed ? Op.SHR_S : Op.SHR_U, a, b);
            default -> throw new IllegalArgumentException(opcode + " is no integer arithmetic");
        };
    }

    private static Instr high(Machine m, boolean signed, Instr a, Instr b) {
        return m.op(signed ? Op.MULHI_S : Op.MULHI_U, a, b);
    }

    /** Adds, subtracts or multiplies. Elements narrower than 64 bits are computed in 64, and then clamped. */
    static Instr saturated(Machine m, Opcode opcode, DataType type, Instr first, Instr second) {
        boolean signed = type.isSigned();
        Instr a = m.resize(first, Type.I64, signed);
        Instr b = m.resize(second, Type.I64, signed);
        Instr plain = value(m, opcode, type, new Instr[] {a, b});
        if (!signed && opcode == Opcode.SUB) {
            return m.as(type.carrier(), m.op(Op.SUB, m.op(Op.MAX_U, a, b), b));
        } else if (type.bytes() < Long.BYTES) {
            return m.as(Type.I32, clamp(m, plain, type));
        } else if (!signed) {
            return m.select(
                    opcode == Opcode.ADD ? m.op(Op.LT_U, plain, a) : m.op(Op.NE, high(m, false, a, b), 0),
                    m.like(a, -1),
                    plain);
        }
        Instr signs = m.op(Op.XOR, a, b);
        Instr overflows = opcode == Opcode.MUL
                ? m.op(Op.NE, high(m, true, a, b), m.op(Op.SHR_S, plain, Long.SIZE - 1))
                : m.op(
                        Op.LT_S,
                        m.op(Op.AND, m.op(Op.XOR, a, plain), opcode == Opcode.ADD ? m.ir.not(signs) : signs),
                        0);
        return m.select(
                overflows,
                m.op(Op.XOR, m.op(Op.SHR_S, opcode == Opcode.MUL ? signs : a, Long.SIZE - 1), Long.MAX_VALUE),
                plain);
    }

    /** Brings a wider integer of the same signedness into a type's range. */
    static Instr clamp(Machine m, Instr value, DataType type) {
        long greatest = (1L << (type.isSigned() ? type.bits() - 1 : type.bits())) - 1;
        return type.isSigned()
                ? m.op(Op.MAX_S, m.op(Op.MIN_S, value, greatest), ~greatest)
                : m.op(Op.MIN_U, value, greatest);
    }
}
