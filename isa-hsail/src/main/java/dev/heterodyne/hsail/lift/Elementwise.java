package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;

/** Applies an arithmetic instruction to a scalar, or to the elements that its packing control picks. */
final class Elementwise {
    private Elementwise() {}

    static void lift(Machine m, Instruction instruction) {
        DataType type = instruction.type();
        boolean shifts = instruction.opcode() == Opcode.SHL || instruction.opcode() == Opcode.SHR;
        Instr[] args = new Instr[instruction.operands().size() - 1];
        if (!type.isPacked()) {
            for (int i = 0; i < args.length; i++) {
                args[i] = shifts && i == 1 ? m.count(instruction, 2) : m.source(instruction, i + 1);
            }
            m.result(instruction, one(m, instruction, args));
            return;
        }
        String control = shifts ? "ps" : instruction.spelling(Field.PACK).substring(0, args.length);
        Instr[][] sources = new Instr[args.length][];
        for (int i = 0; i < args.length; i++) {
            sources[i] = shifts && i == 1
                    ? new Instr[] {
                        m.op(Op.AND, m.count(instruction, 2), type.element().bits() - 1)
                    }
                    : m.elements(instruction.operand(i + 1), type);
        }
        boolean all = control.contains("p");
        Instr[] results = all ? new Instr[type.elements()] : m.elements(instruction.operand(0), type);
        for (int element = 0; element < (all ? results.length : 1); element++) {
            for (int i = 0; i < args.length; i++) {
                args[i] = sources[i][control.charAt(i) == 'p' ? element : 0];
            }
            results[element] = one(m, instruction, args.clone());
        }
        m.join(instruction.operand(0), type, results);
    }

    private static Instr one(Machine m, Instruction instruction, Instr[] args) {
        DataType element = instruction.type().element();
        if (element.isFloat()) {
            return Floats.value(m, instruction, args);
        }
        boolean saturates =
                instruction.has(Field.PACK) && instruction.spelling(Field.PACK).endsWith("_sat");
        return saturates
                ? Integers.saturated(m, instruction.opcode(), element, args[0], args[1])
                : Integers.value(m, instruction.opcode(), element, args);
    }
}
