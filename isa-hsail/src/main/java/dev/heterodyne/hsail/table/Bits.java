package dev.heterodyne.hsail.table;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Operand;

/** Instructions that move, choose or count bits. */
enum Bits implements Semantics {
    /** Also a load of a spill or arg variable. */
    MOV,
    /** A store to a spill or arg variable, which names its destination last. */
    MOV_REVERSED,
    CMOV,
    POPCOUNT,
    FIRSTBIT,
    LASTBIT,
    FROM_B1,
    TO_B1;

    @Override
    public void lift(Machine machine, Row row, Instruction instruction) {
        Builder ir = machine.ir();
        Type type = instruction.type().carrier();
        Operand destination = instruction.operand(this == MOV_REVERSED ? 1 : 0);
        Operand source = instruction.operand(this == MOV_REVERSED ? 0 : 1);
        Type sourceType = instruction.sourceType().carrier();
        Instr result = switch (this) {
            case MOV, MOV_REVERSED -> machine.read(source, machine.holdsFloat(source) ? asFloat(type) : type);
            case CMOV -> choose(machine, instruction);
            case POPCOUNT -> count(machine, Op.POPCOUNT, machine.read(source, sourceType));
            case FIRSTBIT -> search(machine, Op.CLZ, machine.read(source, sourceType));
            case LASTBIT -> search(machine, Op.CTZ, machine.read(source, sourceType));
            case FROM_B1 -> ir.select(machine.read(source, Type.I1), ir.i32(1), ir.i32(0));
            case TO_B1 -> ir.op(Op.NE, machine.read(source, sourceType), ir.i32(0));
        };
        machine.write(destination, result);
    }

    private static Instr choose(Machine machine, Instruction instruction) {
        Operand ifTrue = instruction.operand(2);
        Operand ifFalse = instruction.operand(3);
        Type bits = instruction.type().carrier();
        Type type = machine.holdsFloat(ifTrue) || machine.holdsFloat(ifFalse) ? asFloat(bits) : bits;
        Instr condition = machine.read(instruction.operand(1), Type.I1);
        return machine.compute(Op.SELECT, type, condition, machine.read(ifTrue, type), machine.read(ifFalse, type));
    }

    private static Instr count(Machine machine, Op op, Instr value) {
        Instr count = machine.ir().op(op, value);
        return value.type() == Type.I64 ? machine.ir().convert(Op.NARROW, Type.I32, count) : count;
    }

    /** A search that finds no bit gives -1. */
    private static Instr search(Machine machine, Op op, Instr value) {
        Builder ir = machine.ir();
        Instr isZero = ir.op(Op.EQ, value, ir.constant(value.type(), 0));
        return ir.select(isZero, ir.i32(-1), count(machine, op, value));
    }

    private static Type asFloat(Type type) {
        return type.bits() == 64 ? Type.F64 : Type.F32;
    }
}
