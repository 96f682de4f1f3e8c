package dev.heterodyne.hsail.codegen;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.table.InstructionTable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which instruction does an IR operation. */
final class Selection {
    private Selection() {}

    /** The one instruction that does the operation. The operand's type counts only for a comparison or a conversion. */
    static Instruction operation(Op op, Type result, Type operand) {
        DataType plain = DataType.carrying(result);
        DataType source = DataType.carrying(operand);
        return switch (op) {
            case ADD, FADD -> basic(Opcode.ADD, plain);
            case SUB, FSUB -> basic(Opcode.SUB, plain);
            case MUL, FMUL -> basic(Opcode.MUL, plain);
            case MULHI_S -> basic(Opcode.MULHI, signed(result));
            case MULHI_U -> basic(Opcode.MULHI, plain);
            case DIV_S -> basic(Opcode.DIV, signed(result));
            case DIV_U, FDIV -> basic(Opcode.DIV, plain);
            case REM_S -> basic(Opcode.REM, signed(result));
            case REM_U -> basic(Opcode.REM, plain);
            case MIN_S -> basic(Opcode.MIN, signed(result));
            case MIN_U -> basic(Opcode.MIN, plain);
            case MAX_S -> basic(Opcode.MAX, signed(result));
            case MAX_U -> basic(Opcode.MAX, plain);
            case AND -> basic(Opcode.AND, bits(result));
            case OR -> basic(Opcode.OR, bits(result));
            case XOR -> basic(Opcode.XOR, bits(result));
            case SHL -> basic(Opcode.SHL, plain);
            case SHR_S -> basic(Opcode.SHR, signed(result));
            case SHR_U -> basic(Opcode.SHR, plain);
            case FMA -> basic(Opcode.FMA, plain);
            case FSQRT -> basic(Opcode.SQRT, plain);
            case COPYSIGN -> basic(Opcode.COPYSIGN, plain);
            case FNEG -> basic(Opcode.NEG, plain);
            case FABS -> basic(Opcode.ABS, plain);
            case FLOOR -> basic(Opcode.FLOOR, plain);
            case CEIL -> basic(Opcode.CEIL, plain);
            case TRUNC -> basic(Opcode.TRUNC, plain);
            case RINT -> basic(Opcode.RINT, plain);
            case EQ, FEQ -> compare("eq", source);
            case NE -> compare("ne", source);
            case FNE -> compare("neu", source);
            case LT_U, FLT -> compare("lt", source);
            case LE_U, FLE -> compare("le", source);
            case LT_S -> compare("lt", signed(operand));
            case LE_S -> compare("le", signed(operand));
            case ZEXT, NARROW, U_TO_F, F_RESIZE -> typed(Opcode.CVT, plain, source);
            case SEXT, S_TO_F -> typed(Opcode.CVT, plain, signed(operand));
            case F_TO_S -> typed(Opcode.CVT, signed(result), source).set(Field.ROUND, "zeroi_sat");
            case F_TO_U -> typed(Opcode.CVT, plain, source).set(Field.ROUND, "zeroi_sat");
            case HALF_TO_F -> typed(Opcode.CVT, plain, DataType.F16);
            case F_TO_HALF -> typed(Opcode.CVT, DataType.F16, source);
            case GLOBAL_ID -> basic(Opcode.WORKITEMABSID, plain);
            case LOCAL_ID -> basic(Opcode.WORKITEMID, plain);
            case GROUP_ID -> basic(Opcode.WORKGROUPID, plain);
            case GROUP_SIZE -> basic(Opcode.WORKGROUPSIZE, plain);
            case CURRENT_GROUP_SIZE -> basic(Opcode.CURRENTWORKGROUPSIZE, plain);
            case GROUP_COUNT -> basic(Opcode.GRIDGROUPS, plain);
            case GRID_SIZE -> basic(Opcode.GRIDSIZE, plain);
            case DIMENSIONS -> basic(Opcode.DIM, plain);
            default ->
                throw new IllegalArgumentException("no instruction does " + op + " from " + operand + " to " + result);
        };
    }

    /** The instruction of an opcode that has these IR types. */
    static Instruction opcode(Opcode opcode, Type result, Type operand) {
        return switch (opcode) {
            case MOV -> basic(opcode, DataType.carrying(result));
            case CMOV -> basic(opcode, bits(result));
            case POPCOUNT -> typed(opcode, DataType.U32, bits(operand));
            default -> typed(opcode, DataType.carrying(result), DataType.carrying(operand));
        };
    }

    /** A {@code ld}, {@code st} or {@code lda}. */
    static Instruction access(Opcode opcode, Segment segment, DataType type) {
        return typed(opcode, type, DataType.NONE).set(Field.SEGMENT, segment.number());
    }

    /** Null if the segment has no atomic instructions. */
    static @Nullable Instruction atomic(Atomic.Kind kind, Segment segment, Type type) {
        if (segment != Segment.GLOBAL && segment != Segment.GROUP) {
            return null;
        }
        DataType data = switch (kind) {
            case LOAD, EXCHANGE, COMPARE_EXCHANGE, AND, OR, XOR -> bits(type);
            case MIN_S, MAX_S -> signed(type);
            case ADD, SUB, MIN_U, MAX_U -> DataType.carrying(type);
        };
        String operation = switch (kind) {
            case LOAD -> "ld";
            case EXCHANGE -> "exch";
            case COMPARE_EXCHANGE -> "cas";
            case MIN_S, MIN_U -> "min";
            case MAX_S, MAX_U -> "max";
            case ADD, SUB, AND, OR, XOR -> kind.name().toLowerCase(Locale.ROOT);
        };
        return access(Opcode.ATOMIC, segment, data).set(Field.OPERATION, operation);
    }

    private static Instruction basic(Opcode opcode, DataType type) {
        return new Instruction(opcode, Format.BASIC).set(Field.TYPE, type.number());
    }

    private static Instruction typed(Opcode opcode, DataType type, DataType source) {
        return new Instruction(opcode, InstructionTable.rows(opcode).getFirst().format())
                .set(Field.TYPE, type.number())
                .set(Field.SOURCE_TYPE, source.number())
                .withDefaults();
    }

    private static Instruction compare(String comparison, DataType source) {
        return typed(Opcode.CMP, DataType.B1, source).set(Field.COMPARE, comparison);
    }

    private static DataType signed(Type type) {
        return type == Type.I64 ? DataType.S64 : DataType.S32;
    }

    private static DataType bits(Type type) {
        return type == Type.I1 ? DataType.B1 : type.bits() == Long.SIZE ? DataType.B64 : DataType.B32;
    }
}
