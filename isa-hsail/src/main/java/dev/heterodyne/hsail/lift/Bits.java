package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;

/** Instructions that combine, pick or count bits. */
final class Bits {
    private Bits() {}

    static Instr value(Machine m, Instruction instruction) {
        Type type = instruction.type().carrier();
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.POPCOUNT || opcode == Opcode.FIRSTBIT || opcode == Opcode.LASTBIT) {
            return count(m, instruction);
        } else if (opcode == Opcode.BITMASK) {
            return m.op(Op.SHL, ones(m, type, m.count(instruction, 2)), m.count(instruction, 1));
        }
        Instr a = m.source(instruction, 1);
        return switch (opcode) {
            case AND -> m.op(Op.AND, a, m.source(instruction, 2));
            case OR -> m.compute(Op.OR, type, a, m.source(instruction, 2));
            case XOR -> m.op(Op.XOR, a, m.source(instruction, 2));
            case NOT -> m.ir.not(a);
            case BITSELECT -> merge(m, a, m.source(instruction, 2), m.source(instruction, 3));
            case BITEXTRACT ->
                extract(m, instruction.type().isSigned(), a, m.count(instruction, 2), m.count(instruction, 3));
            case BITINSERT -> {
                Instr offset = m.count(instruction, 3);
                yield merge(
                        m,
                        m.op(Op.SHL, ones(m, type, m.count(instruction, 4)), offset),
                        m.op(Op.SHL, m.source(instruction, 2), offset),
                        a);
            }
            case BITREV -> reverse(m, a);
            case BITALIGN, BYTEALIGN -> {
                Instr pair = m.op(Op.OR, m.wide(a), m.op(Op.SHL, m.wide(m.source(instruction, 2)), Integer.SIZE));
                Instr shift = m.op(
                        Op.AND,
                        m.op(Op.SHL, m.source(instruction, 3), opcode == Opcode.BYTEALIGN ? 3 : 0),
                        Integer.SIZE - 1);
                yield m.as(Type.I32, m.op(Op.SHR_U, pair, shift));
            }
            default -> throw new IllegalArgumentException(opcode + " is no bit operation");
        };
    }

    /** As many low ones as the count says, modulo the width. */
    private static Instr ones(Machine m, Type type, Instr count) {
        return m.op(Op.SUB, m.op(Op.SHL, m.ir.constant(type, 1), count), 1);
    }

    static Instr merge(Machine m, Instr mask, Instr whereSet, Instr elsewhere) {
        return m.op(Op.OR, m.op(Op.AND, whereSet, mask), m.op(Op.AND, elsewhere, m.ir.not(mask)));
    }

    private static Instr extract(Machine m, boolean signed, Instr value, Instr offset, Instr width) {
        Instr mask = ones(m, value.type(), width);
        Instr field = m.op(Op.AND, m.op(signed ? Op.SHR_S : Op.SHR_U, value, offset), mask);
        Instr spare = m.op(Op.SUB, m.ir.i32(0), width);
        return signed ? m.op(Op.SHR_S, m.op(Op.SHL, field, spare), spare) : field;
    }

    /** Swaps neighbouring bits, then pairs, and so on. */
    private static Instr reverse(Machine m, Instr value) {
        Instr result = value;
        for (int span = 1; span < value.type().bits(); span *= 2) {
            long lower = Long.divideUnsigned(-1, (1L << span) + 1);
            result = m.op(
                    Op.OR,
                    m.op(Op.SHL, m.op(Op.AND, result, lower), span),
                    m.op(Op.AND, m.op(Op.SHR_U, result, span), lower));
        }
        return result;
    }

    /** A search that finds no bit gives -1. In a negative number, firstbit looks for a zero. */
    private static Instr count(Machine m, Instruction instruction) {
        Instr value = m.typedSource(instruction, 1);
        if (instruction.opcode() == Opcode.POPCOUNT) {
            return m.resize(m.op(Op.POPCOUNT, value), Type.I32, false);
        }
        boolean leading = instruction.opcode() == Opcode.FIRSTBIT;
        if (leading && instruction.sourceType().isSigned()) {
            value = m.op(Op.XOR, value, m.op(Op.SHR_S, value, value.type().bits() - 1));
        }
        return m.select(
                m.op(Op.EQ, value, 0), m.ir.i32(-1), m.resize(m.op(leading ? Op.CLZ : Op.CTZ, value), Type.I32, false));
    }
}
