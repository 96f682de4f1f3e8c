package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import java.util.Arrays;

/** Lowers the instructions that need nothing but their operands' lanes, splitting vectors into elements. */
final class Operations {
    final Emitter emit;
    final Integers integers;
    final Floats floats;
    final Pointers pointers;
    final Casts casts;
    final Memory memory;

    Operations(Builder builder, boolean genericPointers) {
        emit = new Emitter(builder);
        integers = new Integers(emit);
        floats = new Floats(emit);
        pointers = new Pointers(emit, integers, genericPointers);
        casts = new Casts(emit, integers, floats, pointers);
        memory = new Memory(emit, integers, pointers, casts);
    }

    Instr[] lower(Instruction instruction, Instr[][] operands) {
        LlvmType first = instruction.operand(0).type();
        return switch (instruction.opcode()) {
            case FREEZE -> operands[0];
            case BITCAST -> casts.bitcast(operands[0], first, instruction.type());
            case EXTRACTELEMENT -> extractElement(operands[0], first, bits(instruction, operands, 1));
            case INSERTELEMENT -> insertElement(operands[0], first, operands[1], bits(instruction, operands, 2));
            case SHUFFLEVECTOR -> shuffle(operands, first);
            case EXTRACTVALUE -> {
                int start = memberStart(instruction);
                yield Arrays.copyOfRange(operands[0], start, start + Lanes.count(instruction.type()));
            }
            case INSERTVALUE -> {
                Instr[] result = operands[0].clone();
                System.arraycopy(operands[1], 0, result, memberStart(instruction), operands[1].length);
                yield result;
            }
            case STORE -> {
                Space space = Pointers.spaceOf(instruction.operand(1).type(), operands[1][0]);
                memory.store(space, operands[1][0], first, operands[0]);
                yield Lanes.NONE;
            }
            default -> {
                Instr[][] results = new Instr[instruction.type().scalarCount()][];
                for (int i = 0; i < results.length; i++) {
                    results[i] = lowerElement(instruction, elements(instruction, operands, i));
                }
                yield Lanes.join(results);
            }
        };
    }

    /** One element of each operand. */
    static Instr[][] elements(Instruction instruction, Instr[][] operands, int index) {
        Instr[][] elements = new Instr[operands.length][];
        for (int i = 0; i < elements.length; i++) {
            elements[i] = Lanes.element(operands[i], instruction.operand(i).type(), index);
        }
        return elements;
    }

    static Bits bits(Instruction instruction, Instr[][] elements, int operand) {
        return new Bits(instruction.operand(operand).type().scalar().bits(), elements[operand]);
    }

    /** The operands of a floating-point operation, ready to compute with. */
    Instr[] reals(Instruction instruction, Instr[][] elements) {
        Instr[] reals = new Instr[elements.length];
        for (int i = 0; i < reals.length; i++) {
            reals[i] = floats.open(elements[i][0], instruction.operand(i).type().scalar());
        }
        return reals;
    }

    private Instr[] lowerElement(Instruction instruction, Instr[][] elements) {
        Opcode opcode = instruction.opcode();
        LlvmType from = instruction.operand(0).type().scalar();
        LlvmType to = instruction.type().scalar();
        return switch (opcode.form()) {
            case INTEGER -> integer(instruction, bits(instruction, elements, 0), bits(instruction, elements, 1));
            case FLOAT -> new Instr[] {floats.close(floats.apply(opcode, reals(instruction, elements)), to)};
            case CAST -> casts.convert(opcode, elements[0], from, to);
            case OTHER, TERMINATOR ->
                switch (opcode) {
                    case GETELEMENTPTR -> new Instr[] {pointers.elementAddress(instruction, elements)};
                    case SELECT -> select(elements[0][0], elements[1], elements[2]);
                    case ICMP, FCMP -> new Instr[] {compare(instruction, elements, from)};
                    default -> throw new Refusal(opcode + " cannot stand in a constant");
                };
        };
    }

    private Instr[] integer(Instruction instruction, Bits left, Bits right) {
        // As a sum, an index stays recognisably linear in the work-item's id.
        boolean disjoint =
                instruction.isDisjoint() && left.width() > 1 && right.first().isConstant();
        Bits result = integers.apply(disjoint ? Opcode.ADD : instruction.opcode(), left, right);
        boolean exactSum = disjoint || (instruction.opcode() == Opcode.ADD && instruction.hasNoSignedWrap());
        if (exactSum && left.width() == 32 && result.first() != left.first() && result.first() != right.first()) {
            pointers.noteExactSum(result.first());
        }
        return result.limbs();
    }

    private Instr compare(Instruction instruction, Instr[][] elements, LlvmType type) {
        String predicate = instruction.detail();
        if (instruction.opcode() == Opcode.FCMP) {
            Instr[] reals = reals(instruction, elements);
            return floats.compare(predicate, reals[0], reals[1]);
        }
        return type.isPointer()
                ? pointers.compare(predicate, elements[0][0], elements[1][0])
                : integers.compare(predicate, bits(instruction, elements, 0), bits(instruction, elements, 1));
    }

    private Instr[] select(Instr condition, Instr[] ifTrue, Instr[] ifFalse) {
        Instr[] result = new Instr[ifTrue.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = emit.select(condition, ifTrue[i], ifFalse[i]);
        }
        return result;
    }

    private Instr[] extractElement(Instr[] vector, LlvmType type, Bits index) {
        Instr position = emit.low(integers.register(index, false));
        Instr[] result = Lanes.element(vector, type, 0);
        for (int i = 1; i < type.count(); i++) {
            result = select(emit.op(Op.EQ, position, i), Lanes.element(vector, type, i), result);
        }
        return result;
    }

    private Instr[] insertElement(Instr[] vector, LlvmType type, Instr[] element, Bits index) {
        Instr position = emit.low(integers.register(index, false));
        Instr[][] result = new Instr[type.scalarCount()][];
        for (int i = 0; i < result.length; i++) {
            result[i] = select(emit.op(Op.EQ, position, i), element, Lanes.element(vector, type, i));
        }
        return Lanes.join(result);
    }

    private static Instr[] shuffle(Instr[][] operands, LlvmType type) {
        Instr[][] result = new Instr[operands[2].length][];
        for (int i = 0; i < result.length; i++) {
            int source = (int) operands[2][i].immediate();
            result[i] = Lanes.element(operands[source / type.scalarCount()], type, source % type.scalarCount());
        }
        return Lanes.join(result);
    }

    private static int memberStart(Instruction instruction) {
        LlvmType type = instruction.operand(0).type();
        int start = 0;
        for (int index : instruction.numbers()) {
            start += Lanes.start(type, index);
            type = type.member(index);
        }
        return start;
    }
}
