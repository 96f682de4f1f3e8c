package dev.heterodyne.hsail.codegen;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;

/** Generates arithmetic and grid queries. The lifter's {@code Idioms} undo each sequence of several instructions. */
final class Computations {
    private final Code code;

    Computations(Code code) {
        this.code = code;
    }

    void generate(Instr instr) {
        Type type = instr.type();
        Type operand = instr.argCount() == 0 ? Type.VOID : instr.arg(0).type();
        Operand[] sources = new Operand[instr.argCount()];
        for (int i = 0; i < sources.length; i++) {
            sources[i] = code.use(instr.arg(i));
        }
        switch (instr.op()) {
            case BITCAST -> code.define(instr, Selection.opcode(Opcode.MOV, type, operand), sources);
            case SELECT -> code.define(instr, cmov(type), sources);
            case FMIN, FMAX -> minOrMax(instr, sources[0], sources[1]);
            case ROTL -> rotate(instr, sources[0], sources[1]);
            case POPCOUNT -> count(instr, Opcode.POPCOUNT, sources[0]);
            case CLZ -> count(instr, Opcode.FIRSTBIT, sources[0]);
            case CTZ -> count(instr, Opcode.LASTBIT, sources[0]);
            case GLOBAL_ID, LOCAL_ID, GROUP_ID, GROUP_SIZE, CURRENT_GROUP_SIZE, GROUP_COUNT, GRID_SIZE ->
                code.define(instr, Selection.operation(instr.op(), type, operand), Code.constant(instr.immediate()));
            default -> code.define(instr, Selection.operation(instr.op(), type, operand), sources);
        }
    }

    private static Instruction cmov(Type type) {
        return Selection.opcode(Opcode.CMOV, RegisterKind.holding(type).bits(), Type.VOID);
    }

    /** HSAIL's own min and max differ from the IR's on signalling NaNs, and leave the sign of a zero open. */
    private void minOrMax(Instr instr, Operand first, Operand second) {
        Type type = instr.type();
        Operand better = instr.op() == Op.FMIN
                ? temporary(Op.FLT, Type.I1, type, second, first)
                : temporary(Op.FLT, Type.I1, type, first, second);
        Operand firstIsNan = temporary(Op.FNE, Type.I1, type, first, first);
        code.emit(Selection.operation(Op.OR, Type.I1, Type.I1), better, better, firstIsNan);
        code.define(instr, cmov(type), better, second, first);
    }

    private void rotate(Instr instr, Operand value, Operand count) {
        Type type = instr.type();
        Operand high = temporary(Op.SHL, type, type, value, count);
        Operand low = code.scratch(type);
        Operand rest;
        if (count instanceof Operand.Constant constant) {
            rest = Code.constant(-constant.bits() & (type.bits() - 1));
        } else {
            rest = type == Type.I32 ? low : code.scratch(Type.I32);
            code.emit(Selection.operation(Op.SUB, Type.I32, Type.I32), rest, Code.constant(0), count);
        }
        code.emit(Selection.operation(Op.SHR_U, type, type), low, value, rest);
        code.define(instr, Selection.operation(Op.OR, type, type), high, low);
    }

    /** These instructions give a u32. A search that finds no bit gives all ones, where the IR wants the width. */
    private void count(Instr instr, Opcode opcode, Operand value) {
        Type type = instr.type();
        Instruction last = Selection.opcode(opcode, Type.I32, type);
        Operand[] sources = {value};
        if (opcode != Opcode.POPCOUNT) {
            sources = new Operand[] {temporary(last, sources), Code.constant(type.bits())};
            last = Selection.operation(Op.MIN_U, Type.I32, Type.I32);
        }
        if (type == Type.I64) {
            sources = new Operand[] {temporary(last, sources)};
            last = Selection.operation(Op.ZEXT, Type.I64, Type.I32);
        }
        code.define(instr, last, sources);
    }

    private Operand temporary(Op op, Type result, Type operand, Operand... sources) {
        return temporary(Selection.operation(op, result, operand), sources);
    }

    private Operand temporary(Instruction instruction, Operand... sources) {
        Operand.Register result = code.scratch(instruction.type().carrier());
        code.emitInto(result, instruction, sources);
        return result;
    }
}
