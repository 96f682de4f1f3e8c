package dev.heterodyne.hsail.table;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Segment;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The instruction table read backwards: which instruction does an IR operation. */
public final class Selection {
    /** Candidates for each IR type, most usual first. */
    private static final Map<Type, List<DataType>> CARRIED = new EnumMap<>(Type.class);

    static {
        CARRIED.put(Type.VOID, List.of(DataType.NONE));
        CARRIED.put(Type.I1, List.of(DataType.B1));
        CARRIED.put(Type.I32, List.of(DataType.U32, DataType.S32, DataType.B32, DataType.F16));
        CARRIED.put(Type.I64, List.of(DataType.U64, DataType.S64, DataType.B64));
        CARRIED.put(Type.F32, List.of(DataType.F32));
        CARRIED.put(Type.F64, List.of(DataType.F64));
    }

    private Selection() {}

    /** The one instruction that does the operation. The operand's type counts only if the row has a source type. */
    public static Instruction operation(Op op, Type result, Type operand) {
        List<Row> rows = InstructionTable.rows();
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).semantics() instanceof Direct direct && direct.op() == op) {
                Instruction found = typed(rows.get(i), result, operand);
                if (found != null) {
                    return found;
                }
            }
        }
        throw new IllegalArgumentException("no instruction does " + op + " from " + operand + " to " + result);
    }

    /** The first instruction of the opcode that has these IR types. */
    public static Instruction opcode(Opcode opcode, Type result, Type operand) {
        for (Row row : InstructionTable.rows(opcode)) {
            Instruction found = typed(row, result, operand);
            if (found != null) {
                return found;
            }
        }
        throw new IllegalArgumentException("no " + opcode.mnemonic() + " goes from " + operand + " to " + result);
    }

    /** A {@code ld}, {@code st} or {@code lda}. */
    public static Instruction access(Opcode opcode, Segment segment, DataType type) {
        for (Row row : InstructionTable.rows(opcode)) {
            if (row.allows(Field.SEGMENT, segment.number()) && row.allows(Field.TYPE, type.number())) {
                return row.instantiate().set(Field.SEGMENT, segment.number()).set(Field.TYPE, type.number());
            }
        }
        throw new IllegalArgumentException("no " + opcode.mnemonic() + " has " + segment + " and " + type);
    }

    /** Null if the segment has no atomic instructions. */
    public static @Nullable Instruction atomic(Atomic.Kind kind, Segment segment, Type type) {
        for (Row row : InstructionTable.rows(Opcode.ATOMIC)) {
            if (row.semantics() instanceof AtomicAccess access
                    && access.kind() == kind
                    && row.allows(Field.SEGMENT, segment.number())) {
                return typed(row, type, Type.VOID);
            }
        }
        return null;
    }

    private static @Nullable Instruction typed(Row row, Type result, Type operand) {
        DataType type = carried(row, Field.TYPE, result);
        DataType source = row.allows(Field.SOURCE_TYPE, 0) ? DataType.NONE : carried(row, Field.SOURCE_TYPE, operand);
        if (type == null || source == null) {
            return null;
        }
        return row.instantiate().set(Field.TYPE, type.number()).set(Field.SOURCE_TYPE, source.number());
    }

    private static @Nullable DataType carried(Row row, Field field, Type type) {
        for (DataType candidate : CARRIED.getOrDefault(type, List.of())) {
            if (row.allows(field, candidate.number())) {
                return candidate;
            }
        }
        return null;
    }
}
