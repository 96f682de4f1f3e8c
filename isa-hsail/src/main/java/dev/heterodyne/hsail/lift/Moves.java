package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;

/** Instructions that copy, choose and rearrange values. */
final class Moves {
    private Moves() {}

    static void lift(Machine m, Instruction instruction) {
        DataType type = instruction.type();
        DataType from = instruction.sourceType();
        Operand destination = instruction.operand(0);
        Operand source = instruction.operand(1);
        switch (instruction.opcode()) {
            case MOV -> move(m, destination, source, type);
            case CMOV -> choose(m, instruction);
            case COMBINE ->
                m.join(
                        destination,
                        type,
                        source.parts().stream()
                                .map(part -> m.read(part, from.carrier()))
                                .toArray(Instr[]::new));
            case EXPAND -> {
                Instr[] parts = m.split(source, from, type);
                for (int i = 0; i < parts.length; i++) {
                    m.write(destination.parts().get(i), parts[i]);
                }
            }
            case PACK -> {
                Instr[] elements = m.elements(source, type);
                Instr index = m.op(Op.AND, m.count(instruction, 3), elements.length - 1);
                for (int i = 0; i < elements.length; i++) {
                    elements[i] = m.select(m.op(Op.EQ, index, i), m.typedSource(instruction, 2), elements[i]);
                }
                m.join(destination, type, elements);
            }
            case UNPACK -> {
                Instr[] elements = m.elements(source, from);
                Instr index = m.op(Op.AND, m.count(instruction, 2), elements.length - 1);
                Instr picked = elements[0];
                for (int i = 1; i < elements.length; i++) {
                    picked = m.select(m.op(Op.EQ, index, i), elements[i], picked);
                }
                m.write(destination, picked);
            }
            default -> rearrange(m, instruction);
        }
    }

    /** A float stays one, so that no cast comes between its uses. */
    static void move(Machine m, Operand destination, Operand source, DataType type) {
        if (type.bytes() <= Long.BYTES && m.holdsFloat(source)) {
            m.write(destination, m.read(source, asFloat(type.carrier())));
        } else {
            m.writeWords(destination, m.words(source, type));
        }
    }

    private static Type asFloat(Type type) {
        return type.bits() == Long.SIZE ? Type.F64 : Type.F32;
    }

    private static void choose(Machine m, Instruction cmov) {
        DataType type = cmov.type();
        Operand ifTrue = cmov.operand(2);
        Operand ifFalse = cmov.operand(3);
        if (!type.isPacked()) {
            Type held = m.holdsFloat(ifTrue) || m.holdsFloat(ifFalse) ? asFloat(type.carrier()) : type.carrier();
            m.result(
                    cmov,
                    m.compute(
                            Op.SELECT,
                            held,
                            m.read(cmov.operand(1), Type.I1),
                            m.read(ifTrue, held),
                            m.read(ifFalse, held)));
            return;
        }
        Instr[] results = m.elements(cmov.operand(1), type.unsigned());
        Instr[] first = m.elements(ifTrue, type.unsigned());
        Instr[] second = m.elements(ifFalse, type.unsigned());
        for (int i = 0; i < results.length; i++) {
            results[i] = m.select(m.op(Op.NE, results[i], 0), first[i], second[i]);
        }
        m.join(cmov.operand(0), type, results);
    }

    /** A shuffle takes the lower half of its result from the first source. The other two interleave. */
    private static void rearrange(Machine m, Instruction instruction) {
        DataType type = instruction.type().unsigned();
        Instr[][] sources = {m.elements(instruction.operand(1), type), m.elements(instruction.operand(2), type)};
        int count = type.elements();
        Instr[] results = new Instr[count];
        for (int i = 0; i < count; i++) {
            if (instruction.opcode() == Opcode.SHUFFLE) {
                long selectors = ((Operand.Constant) instruction.operand(3)).bits();
                results[i] = sources[2 * i / count][
                        (int) (selectors >> (i * Integer.numberOfTrailingZeros(count))) & (count - 1)];
            } else {
                results[i] = sources[i % 2][i / 2 + (instruction.opcode() == Opcode.UNPACKHI ? count / 2 : 0)];
            }
        }
        m.join(instruction.operand(0), type, results);
    }
}
