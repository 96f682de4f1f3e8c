package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.helper.Helper;
import dev.heterodyne.hsail.helper.ImageAccess;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import java.util.ArrayList;
import java.util.List;

/** The image instructions. {@link ImageAccess} says how their operands travel. */
final class Images {
    private static final int COORDINATES = 3;
    private static final int COMPONENTS = 4;

    private Images() {}

    static void lift(Machine m, Instruction instruction) {
        var helper = new ImageAccess(instruction, m.ir.location());
        Opcode opcode = instruction.opcode();
        List<Instr> operands = new ArrayList<>(List.of(m.read(instruction.operand(1), Type.I64)));
        if (opcode == Opcode.QUERYIMAGE || opcode == Opcode.QUERYSAMPLER) {
            m.result(instruction, m.as(Type.I32, m.call(helper, operands.getFirst())));
            return;
        }
        operands.add(opcode == Opcode.RDIMAGE ? m.read(instruction.operand(2), Type.I64) : m.ir.i64(0));
        List<Operand> coordinates = instruction.operands().getLast().parts();
        for (int i = 0; i < COORDINATES; i++) {
            operands.add(i < coordinates.size() ? m.read(coordinates.get(i), Type.I32) : m.ir.i32(0));
        }
        List<Operand> texel = instruction.operand(0).parts();
        boolean half = instruction.type() == DataType.F16;
        for (int i = 0; opcode == Opcode.STIMAGE && i < COMPONENTS; i += 2) {
            operands.add(m.op(
                    Op.OR, component(m, texel, i, half), m.op(Op.SHL, component(m, texel, i + 1, half), Integer.SIZE)));
        }
        m.call(helper, operands.toArray(new Instr[0]));
        for (int i = 0; opcode != Opcode.STIMAGE && i < texel.size(); i++) {
            Instr bits = m.call(Helper.FETCH, m.ir.i64(i));
            m.write(
                    texel.get(i),
                    half ? m.ir.convert(Op.F_TO_HALF, Type.I32, m.as(Type.F32, bits)) : m.as(Type.I32, bits));
        }
    }

    /** A depth image has one component. */
    private static Instr component(Machine m, List<Operand> texel, int index, boolean half) {
        Instr bits = m.read(texel.get(Math.min(index, texel.size() - 1)), Type.I32);
        return m.wide(half ? m.ir.convert(Op.HALF_TO_F, Type.F32, bits) : bits);
    }
}
