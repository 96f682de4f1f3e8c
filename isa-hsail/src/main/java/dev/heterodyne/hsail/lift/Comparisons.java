package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.real.Binary;
import dev.heterodyne.hsail.real.Rounding;

/** {@code cmp} and {@code class}. */
final class Comparisons {
    private Comparisons() {}

    static void compare(Machine m, Instruction cmp) {
        DataType from = cmp.sourceType();
        if (!from.isPacked()) {
            m.result(cmp, truth(m, holds(m, cmp, m.typedSource(cmp, 1), m.typedSource(cmp, 2)), cmp.type(), true));
            return;
        }
        Instr[] left = m.elements(cmp.operand(1), from);
        Instr[] right = m.elements(cmp.operand(2), from);
        for (int i = 0; i < left.length; i++) {
            left[i] = truth(m, holds(m, cmp, left[i], right[i]), cmp.type().element(), true);
        }
        m.join(cmp.operand(0), cmp.type(), left);
    }

    /** A condition as a value of some type. */
    static Instr truth(Machine m, Instr condition, DataType type, boolean allOnes) {
        return type == DataType.B1
                ? condition
                : m.either(
                        condition,
                        type.carrier(),
                        type.isFloat() ? Binary.ofBytes(type.bytes()).one : allOnes ? -1 : 1);
    }

    private static Instr holds(Machine m, Instruction cmp, Instr a, Instr b) {
        DataType type = cmp.sourceType().element();
        String relation = cmp.spelling(Field.COMPARE);
        if (type.isFloat()) {
            if (m.lifter.exceptions.matter()) {
                Floats.exactly(m, cmp, Rounding.NEAR, a, b);
            }
            // The signalling forms differ only in their exceptions.
            return ofFloats(
                    m,
                    relation.startsWith("s") ? relation.substring(1) : relation,
                    Floats.operand(m, cmp, type, a),
                    Floats.operand(m, cmp, type, b));
        } else if (type == DataType.B1) {
            return relation.equals("ne") ? m.op(Op.XOR, a, b) : m.ir.not(m.op(Op.XOR, a, b));
        }
        Op less = type.isSigned() ? Op.LT_S : Op.LT_U;
        Op notMore = type.isSigned() ? Op.LE_S : Op.LE_U;
        return switch (relation) {
            case "eq" -> m.op(Op.EQ, a, b);
            case "ne" -> m.op(Op.NE, a, b);
            case "lt" -> m.op(less, a, b);
            case "le" -> m.op(notMore, a, b);
            case "gt" -> m.op(less, b, a);
            default -> m.op(notMore, b, a);
        };
    }

    private static Instr ofFloats(Machine m, String relation, Instr a, Instr b) {
        return switch (relation) {
            case "eq" -> m.op(Op.FEQ, a, b);
            case "neu" -> m.op(Op.FNE, a, b);
            case "lt" -> m.op(Op.FLT, a, b);
            case "le" -> m.op(Op.FLE, a, b);
            case "gt" -> m.op(Op.FLT, b, a);
            case "ge" -> m.op(Op.FLE, b, a);
            case "ne" -> m.op(Op.OR, m.op(Op.FLT, a, b), m.op(Op.FLT, b, a));
            case "num" -> m.op(Op.AND, m.op(Op.FEQ, a, a), m.op(Op.FEQ, b, b));
            default ->
                m.ir.not(ofFloats(
                        m,
                        switch (relation) {
                            case "equ" -> "ne";
                            case "ltu" -> "ge";
                            case "leu" -> "gt";
                            case "gtu" -> "le";
                            case "geu" -> "lt";
                            default -> "num";
                        },
                        a,
                        b));
        };
    }

    /** The mask has the NaNs in its two lowest bits, and then the other classes from the most negative. */
    static void classify(Machine m, Instruction instruction) {
        DataType type = instruction.sourceType();
        Binary format = Binary.ofBytes(type.bytes());
        Instr value = m.typedSource(instruction, 1);
        Instr magnitude = Floats.magnitude(m, type, value);
        Instr rank = m.ir.i32(0);
        for (long least : new long[] {1, format.leastNormal, format.infinity}) {
            rank = m.op(Op.ADD, rank, m.either(m.op(Op.LE_U, m.like(magnitude, least), magnitude), Type.I32, 1));
        }
        Instr ofNumber = m.select(
                m.op(Op.EQ, m.op(Op.AND, m.bits(value), format.sign), 0),
                m.op(Op.ADD, rank, 6),
                m.op(Op.SUB, m.ir.i32(5), rank));
        Instr ofNan = m.either(m.op(Op.NE, m.op(Op.AND, magnitude, format.quietBit), 0), Type.I32, 1);
        Instr bit = m.select(m.op(Op.LE_U, magnitude, format.infinity), ofNumber, ofNan);
        m.result(instruction, m.op(Op.NE, m.op(Op.AND, m.op(Op.SHR_U, m.count(instruction, 2), bit), 1), 0));
    }
}
