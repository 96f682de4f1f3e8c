package dev.heterodyne.hsail.table;

import static dev.heterodyne.hsail.model.Field.ALIGN;
import static dev.heterodyne.hsail.model.Field.COMPARE;
import static dev.heterodyne.hsail.model.Field.CONST;
import static dev.heterodyne.hsail.model.Field.EQUIV;
import static dev.heterodyne.hsail.model.Field.GROUP_SCOPE;
import static dev.heterodyne.hsail.model.Field.OPERATION;
import static dev.heterodyne.hsail.model.Field.ORDER;
import static dev.heterodyne.hsail.model.Field.ROUND;
import static dev.heterodyne.hsail.model.Field.SCOPE;
import static dev.heterodyne.hsail.model.Field.SEGMENT;
import static dev.heterodyne.hsail.model.Field.WIDTH;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The instructions that the agent runs. One that matches no row is refused. {@link Role} explains the letters. */
public final class InstructionTable {
    private static final String UNSIGNED = "u32 u64";
    private static final String SIGNED = "s32 s64";
    private static final String INTEGERS = "u32 u64 s32 s64";
    private static final String FLOATS = "f32 f64";
    private static final String WORDS = "b32 b64";
    private static final String BITS = "b1 b32 b64";
    private static final String WHOLE_REGISTERS = INTEGERS + " " + FLOATS;
    private static final String IN_MEMORY = WHOLE_REGISTERS + " u8 s8 u16 s16";
    private static final String SCOPES = "wave wg agent system";

    /** The module's default is always to nearest. */
    private static final String NEAREST = "default near";

    private static final List<Row> ROWS = new ArrayList<>();
    private static final Map<Opcode, List<Row>> BY_OPCODE = new EnumMap<>(Opcode.class);

    static {
        integerArithmetic();
        bitOperations();
        floatArithmetic();
        comparisons();
        conversions();
        memory();
        atomics();
        control();
        grid();
    }

    private InstructionTable() {}

    public static List<Row> rows() {
        return Collections.unmodifiableList(ROWS);
    }

    /** Empty for an opcode that is not supported at all. */
    public static List<Row> rows(Opcode opcode) {
        return BY_OPCODE.getOrDefault(opcode, List.of());
    }

    public static @Nullable Row find(Instruction instruction) {
        List<Row> rows = rows(instruction.opcode());
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).matches(instruction)) {
                return rows.get(i);
            }
        }
        return null;
    }

    /** The row of an instruction that is known to have one. */
    public static Row rowOf(Instruction instruction) {
        Row row = find(instruction);
        if (row == null) {
            throw new IllegalArgumentException(instruction.name() + " is not in the instruction table");
        }
        return row;
    }

    private static void integerArithmetic() {
        basic(Opcode.ADD, "dss", Op.ADD).types(INTEGERS);
        basic(Opcode.SUB, "dss", Op.SUB).types(INTEGERS);
        basic(Opcode.MUL, "dss", Op.MUL).types(INTEGERS);
        basic(Opcode.MULHI, "dss", Op.MULHI_S).types(SIGNED);
        basic(Opcode.MULHI, "dss", Op.MULHI_U).types(UNSIGNED);
        basic(Opcode.DIV, "dss", Op.DIV_S).types(SIGNED);
        basic(Opcode.DIV, "dss", Op.DIV_U).types(UNSIGNED);
        basic(Opcode.REM, "dss", Op.REM_S).types(SIGNED);
        basic(Opcode.REM, "dss", Op.REM_U).types(UNSIGNED);
        basic(Opcode.MIN, "dss", Op.MIN_S).types(SIGNED);
        basic(Opcode.MIN, "dss", Op.MIN_U).types(UNSIGNED);
        basic(Opcode.MAX, "dss", Op.MAX_S).types(SIGNED);
        basic(Opcode.MAX, "dss", Op.MAX_U).types(UNSIGNED);
    }

    private static void bitOperations() {
        basic(Opcode.AND, "dss", Op.AND).types(BITS);
        basic(Opcode.OR, "dss", Op.OR).types(BITS);
        basic(Opcode.XOR, "dss", Op.XOR).types(BITS);
        basic(Opcode.SHL, "dsn", Op.SHL).types(INTEGERS);
        basic(Opcode.SHR, "dsn", Op.SHR_S).types(SIGNED);
        basic(Opcode.SHR, "dsn", Op.SHR_U).types(UNSIGNED);
        row(Opcode.MOV, Format.BASIC, "ds", Bits.MOV).types(BITS + " " + WHOLE_REGISTERS);
        row(Opcode.CMOV, Format.BASIC, "dcss", Bits.CMOV).types(BITS);
        row(Opcode.POPCOUNT, Format.SOURCE_TYPE, "dt", Bits.POPCOUNT)
                .types("u32")
                .from(WORDS);
        row(Opcode.FIRSTBIT, Format.SOURCE_TYPE, "dt", Bits.FIRSTBIT)
                .types("u32")
                .from(UNSIGNED);
        row(Opcode.LASTBIT, Format.SOURCE_TYPE, "dt", Bits.LASTBIT).types("u32").from(INTEGERS);
    }

    private static void floatArithmetic() {
        basic(Opcode.ADD, "dss", Op.FADD).types(FLOATS).with(ROUND, NEAREST);
        basic(Opcode.SUB, "dss", Op.FSUB).types(FLOATS).with(ROUND, NEAREST);
        basic(Opcode.MUL, "dss", Op.FMUL).types(FLOATS).with(ROUND, NEAREST);
        basic(Opcode.DIV, "dss", Op.FDIV).types(FLOATS).with(ROUND, NEAREST);
        basic(Opcode.FMA, "dsss", Op.FMA).types(FLOATS).with(ROUND, NEAREST);
        basic(Opcode.SQRT, "ds", Op.FSQRT).types(FLOATS).with(ROUND, NEAREST);
        basic(Opcode.COPYSIGN, "dss", Op.COPYSIGN).types(FLOATS).with(ROUND, "none");
        basic(Opcode.NEG, "ds", Op.FNEG).types(FLOATS).with(ROUND, "none");
        basic(Opcode.ABS, "ds", Op.FABS).types(FLOATS).with(ROUND, "none");
        basic(Opcode.FLOOR, "ds", Op.FLOOR).types(FLOATS).with(ROUND, "none");
        basic(Opcode.CEIL, "ds", Op.CEIL).types(FLOATS).with(ROUND, "none");
        basic(Opcode.TRUNC, "ds", Op.TRUNC).types(FLOATS).with(ROUND, "none");
        basic(Opcode.RINT, "ds", Op.RINT).types(FLOATS).with(ROUND, "none");
    }

    private static void comparisons() {
        compare("eq", Op.EQ).from(INTEGERS + " " + WORDS);
        compare("ne", Op.NE).from(INTEGERS + " " + WORDS);
        compare("lt", Op.LT_S).from(SIGNED);
        compare("le", Op.LE_S).from(SIGNED);
        compare("lt", Op.LT_U).from(UNSIGNED);
        compare("le", Op.LE_U).from(UNSIGNED);
        compare("eq", Op.FEQ).from(FLOATS);
        compare("neu", Op.FNE).from(FLOATS);
        compare("lt", Op.FLT).from(FLOATS);
        compare("le", Op.FLE).from(FLOATS);
    }

    private static void conversions() {
        convert("s64 u64", "s32", "none", Op.SEXT);
        convert("u64 s64", "u32", "none", Op.ZEXT);
        convert("u32 s32", "u64 s64", "none", Op.NARROW);
        convert(FLOATS, SIGNED, NEAREST, Op.S_TO_F);
        convert(FLOATS, UNSIGNED, NEAREST, Op.U_TO_F);
        convert(SIGNED, FLOATS, "zeroi_sat", Op.F_TO_S);
        convert(UNSIGNED, FLOATS, "zeroi_sat", Op.F_TO_U);
        convert("f64", "f32", "none", Op.F_RESIZE);
        convert("f32", "f64", NEAREST, Op.F_RESIZE);
        convert("f32", "f16", "none", Op.HALF_TO_F);
        convert("f16", "f32", NEAREST, Op.F_TO_HALF);
        row(Opcode.CVT, Format.CVT, "dt", Bits.FROM_B1).types("u32").from("b1");
        row(Opcode.CVT, Format.CVT, "dt", Bits.TO_B1).types("b1").from("u32 s32");
    }

    private static void memory() {
        load("da", Transfer.LD)
                .types(IN_MEMORY)
                .with(SEGMENT, "global readonly kernarg")
                .promise(CONST, "none");
        load("da", Transfer.LD).types(IN_MEMORY).with(SEGMENT, "group private");
        load("dv", Bits.MOV).types(WHOLE_REGISTERS).with(SEGMENT, "spill arg");
        access(Opcode.ST, "sa", Transfer.ST).types(IN_MEMORY).with(SEGMENT, "global group private");
        access(Opcode.ST, "sv", Bits.MOV_REVERSED).types(WHOLE_REGISTERS).with(SEGMENT, "spill arg");
        row(Opcode.LDA, Format.ADDR, "da", Transfer.LDA).types("u64").with(SEGMENT, "global readonly kernarg");
        row(Opcode.LDA, Format.ADDR, "da", Transfer.LDA).types("u32").with(SEGMENT, "group private");
    }

    private static void atomics() {
        atomic("ld", WORDS, Atomic.Kind.LOAD);
        atomic("exch", WORDS, Atomic.Kind.EXCHANGE);
        atomic("cas", WORDS, Atomic.Kind.COMPARE_EXCHANGE);
        atomic("add", INTEGERS, Atomic.Kind.ADD);
        atomic("sub", INTEGERS, Atomic.Kind.SUB);
        atomic("and", WORDS, Atomic.Kind.AND);
        atomic("or", WORDS, Atomic.Kind.OR);
        atomic("xor", WORDS, Atomic.Kind.XOR);
        atomic("min", SIGNED, Atomic.Kind.MIN_S);
        atomic("min", UNSIGNED, Atomic.Kind.MIN_U);
        atomic("max", SIGNED, Atomic.Kind.MAX_S);
        atomic("max", UNSIGNED, Atomic.Kind.MAX_U);
        // HSAIL 1.0 has one scope for a fence, which BRIG stores twice.
        for (String scope : SCOPES.split(" ", -1)) {
            row(Opcode.MEMFENCE, Format.MEM_FENCE, "", Control.MEMFENCE)
                    .with(ORDER, "scacq screl scar")
                    .with(SCOPE, scope)
                    .with(GROUP_SCOPE, scope);
        }
    }

    private static void control() {
        row(Opcode.BR, Format.BR, "l", Control.BR).with(WIDTH, "all");
        row(Opcode.CBR, Format.BR, "sl", Control.CBR).types("b1").promise(WIDTH, "1");
        row(Opcode.CALL, Format.BR, "ofi", Control.CALL).with(WIDTH, "all");
        row(Opcode.RET, Format.BASIC, "", Control.RET);
        row(Opcode.DEBUGTRAP, Format.BASIC, "s", Control.DEBUGTRAP).types("u32");
        row(Opcode.BARRIER, Format.BR, "", Control.BARRIER).promise(WIDTH, "all");
    }

    private static void grid() {
        basic(Opcode.WORKITEMABSID, "dx", Op.GLOBAL_ID).types("u32");
        basic(Opcode.WORKITEMID, "dx", Op.LOCAL_ID).types("u32");
        basic(Opcode.WORKGROUPID, "dx", Op.GROUP_ID).types("u32");
        basic(Opcode.WORKGROUPSIZE, "dx", Op.GROUP_SIZE).types("u32");
        basic(Opcode.CURRENTWORKGROUPSIZE, "dx", Op.CURRENT_GROUP_SIZE).types("u32");
        basic(Opcode.GRIDGROUPS, "dx", Op.GROUP_COUNT).types("u32");
        basic(Opcode.GRIDSIZE, "dx", Op.GRID_SIZE).types("u32");
        basic(Opcode.DIM, "d", Op.DIMENSIONS).types("u32");
    }

    private static Row basic(Opcode opcode, String roles, Op op) {
        return row(opcode, Format.BASIC, roles, new Direct(op));
    }

    private static Row compare(String comparison, Op op) {
        return row(Opcode.CMP, Format.CMP, "dtt", new Direct(op)).types("b1").with(COMPARE, comparison);
    }

    private static void convert(String to, String from, String rounding, Op op) {
        row(Opcode.CVT, Format.CVT, "dt", new Direct(op)).types(to).from(from).with(ROUND, rounding);
    }

    private static Row load(String roles, Semantics semantics) {
        return access(Opcode.LD, roles, semantics).promise(WIDTH, "1");
    }

    private static Row access(Opcode opcode, String roles, Semantics semantics) {
        return row(opcode, Format.MEM, roles, semantics).promise(ALIGN, "1").promise(EQUIV, "0");
    }

    private static void atomic(String operation, String types, Atomic.Kind kind) {
        for (String segment : List.of("global", "group")) {
            row(Opcode.ATOMIC, Format.ATOMIC, "da" + "s".repeat(kind.operands()), new AtomicAccess(kind))
                    .types(types)
                    .with(OPERATION, operation)
                    .with(SEGMENT, segment)
                    .with(ORDER, kind == Atomic.Kind.LOAD ? "rlx scacq" : "rlx scacq screl scar")
                    .with(SCOPE, segment.equals("group") ? "wave wg" : SCOPES)
                    .promise(EQUIV, "0");
        }
    }

    private static Row row(Opcode opcode, Format format, String roles, Semantics semantics) {
        var row = new Row(opcode, format, roles, semantics);
        ROWS.add(row);
        List<Row> siblings = BY_OPCODE.get(opcode);
        if (siblings == null) {
            siblings = new ArrayList<>();
            BY_OPCODE.put(opcode, siblings);
        }
        siblings.add(row);
        return row;
    }
}
