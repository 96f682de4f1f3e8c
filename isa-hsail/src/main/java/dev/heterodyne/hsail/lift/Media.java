package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.real.Rounding;
import java.util.Arrays;

/** The multimedia instructions, which work on the bytes of pixels. */
final class Media {
    private static final int BYTES = 4;

    private Media() {}

    static void lift(Machine m, Instruction instruction) {
        Instr[] bytes = new Instr[BYTES];
        switch (instruction.opcode()) {
            case PACKCVT -> {
                Arrays.setAll(
                        bytes,
                        i -> Conversions.toInteger(m, m.typedSource(instruction, i + 1), Rounding.NEAR, DataType.U8));
                m.join(instruction.operand(0), DataType.U8X4, bytes);
            }
            case UNPACKCVT ->
                m.result(
                        instruction,
                        m.ir.convert(
                                Op.S_TO_F,
                                Type.F32,
                                bytesOf(m, instruction, 1)[(int) ((Operand.Constant) instruction.operand(2)).bits()]));
            case LERP -> {
                Instr[] a = bytesOf(m, instruction, 1);
                Instr[] b = bytesOf(m, instruction, 2);
                Instr[] rounds = bytesOf(m, instruction, 3);
                Arrays.setAll(
                        bytes,
                        i -> m.op(Op.SHR_U, m.op(Op.ADD, m.op(Op.ADD, a[i], b[i]), m.op(Op.AND, rounds[i], 1)), 1));
                m.join(instruction.operand(0), DataType.U8X4, bytes);
            }
            default ->
                m.result(
                        instruction,
                        m.op(
                                Op.ADD,
                                m.source(instruction, 3),
                                m.op(
                                        Op.SHL,
                                        distance(m, instruction),
                                        instruction.opcode() == Opcode.SADHI ? Short.SIZE : 0)));
        }
    }

    private static Instr[] bytesOf(Machine m, Instruction instruction, int operand) {
        return m.elements(instruction.operand(operand), DataType.U8X4);
    }

    /** The sum of absolute differences. */
    private static Instr distance(Machine m, Instruction instruction) {
        Instr[] a = m.elements(instruction.operand(1), instruction.sourceType());
        Instr[] b = m.elements(instruction.operand(2), instruction.sourceType());
        Instr sum = m.ir.i32(0);
        for (int i = 0; i < a.length; i++) {
            sum = m.op(Op.ADD, sum, m.op(Op.SUB, m.op(Op.MAX_U, a[i], b[i]), m.op(Op.MIN_U, a[i], b[i])));
        }
        return sum;
    }
}
