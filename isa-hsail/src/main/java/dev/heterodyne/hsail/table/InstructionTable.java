package dev.heterodyne.hsail.table;

import static dev.heterodyne.hsail.model.Field.ALIGN;
import static dev.heterodyne.hsail.model.Field.COMPARE;
import static dev.heterodyne.hsail.model.Field.CONST;
import static dev.heterodyne.hsail.model.Field.COORDINATE_TYPE;
import static dev.heterodyne.hsail.model.Field.EQUIV;
import static dev.heterodyne.hsail.model.Field.FTZ;
import static dev.heterodyne.hsail.model.Field.GEOMETRY;
import static dev.heterodyne.hsail.model.Field.GROUP_SCOPE;
import static dev.heterodyne.hsail.model.Field.IMAGE_QUERY;
import static dev.heterodyne.hsail.model.Field.NO_NULL;
import static dev.heterodyne.hsail.model.Field.OPERATION;
import static dev.heterodyne.hsail.model.Field.ORDER;
import static dev.heterodyne.hsail.model.Field.PACK;
import static dev.heterodyne.hsail.model.Field.ROUND;
import static dev.heterodyne.hsail.model.Field.SAMPLER_QUERY;
import static dev.heterodyne.hsail.model.Field.SCOPE;
import static dev.heterodyne.hsail.model.Field.SEGMENT;
import static dev.heterodyne.hsail.model.Field.WIDTH;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Every valid instruction of HSAIL 1.0. {@link Role} explains the letters. An opcode's rows are made when it is first
 * met, since a program's start would otherwise pay for all 137.
 */
public final class InstructionTable {
    private static final String UNSIGNED = "u32 u64";
    private static final String SIGNED = "s32 s64";
    private static final String INTEGERS = UNSIGNED + " " + SIGNED;
    private static final String ALL_INTEGERS = INTEGERS + " u8 s8 u16 s16";
    private static final String FLOATS = "f16 f32 f64";
    private static final String WORDS = "b32 b64";
    private static final String BITS = "b1 " + WORDS;
    private static final String SIGNALS = "sig32 sig64";
    private static final String IMAGES = "roimg woimg rwimg";
    private static final String IN_MEMORY = ALL_INTEGERS + " " + FLOATS + " b128 " + SIGNALS;
    private static final String PACKED_SIGNED = "s8x4 s8x8 s8x16 s16x2 s16x4 s16x8 s32x2 s32x4 s64x2";
    private static final String PACKED_INTEGERS =
            PACKED_SIGNED + " u8x4 u8x8 u8x16 u16x2 u16x4 u16x8 u32x2 u32x4 u64x2";
    private static final String PACKED_FLOATS = "f16x2 f16x4 f16x8 f32x2 f32x4 f64x2";
    private static final String SHORT_PACKED =
            "s8x4 s8x8 s16x2 s16x4 s32x2 u8x4 u8x8 u16x2 u16x4 u32x2 f16x2 f16x4 f32x2";
    private static final String TWO = "pp ps sp ss";
    private static final String SATURATING = TWO + " pp_sat ps_sat sp_sat ss_sat";
    private static final String ONE = "p s";
    private static final String TO_FLOAT = "default near zero up down";
    private static final String TO_INTEGER = "neari zeroi upi downi neari_sat zeroi_sat upi_sat downi_sat"
            + " sneari szeroi supi sdowni sneari_sat szeroi_sat supi_sat sdowni_sat";
    private static final String RELATIONS = "eq ne lt le gt ge";
    private static final String ORDERS = "rlx scacq screl scar";
    private static final String SCOPES = "wave wg agent system";

    private static final Map<Opcode, List<Row>> MADE = new ConcurrentHashMap<>();

    private final List<Row> rows = new ArrayList<>();

    private InstructionTable() {}

    /** There is one at least, and all have the same format. */
    public static List<Row> rows(Opcode opcode) {
        List<Row> known = MADE.get(opcode);
        if (known == null) {
            var table = new InstructionTable();
            table.describe(opcode);
            known = List.copyOf(table.rows);
            MADE.put(opcode, known);
        }
        return known;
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

    private void describe(Opcode opcode) {
        switch (opcode) {
            case ADD, SUB, MUL -> {
                integers("dss", INTEGERS, PACKED_INTEGERS, SATURATING);
                floats("dss", TO_FLOAT, TWO);
            }
            case MIN, MAX -> {
                integers("dss", INTEGERS, PACKED_INTEGERS, TWO);
                floats("dss", "none", TWO);
            }
            case MULHI -> integers("dss", INTEGERS, PACKED_INTEGERS, TWO);
            case DIV -> {
                row(Format.MOD, "dss").types(INTEGERS);
                floats("dss", TO_FLOAT, TWO);
            }
            case ABS, NEG -> integers("ds", SIGNED + " " + FLOATS, PACKED_SIGNED + " " + PACKED_FLOATS, ONE);
            case COPYSIGN -> integers("dss", FLOATS, PACKED_FLOATS, TWO);
            case FRACT, SQRT -> floats("ds", TO_FLOAT, ONE);
            case CEIL, FLOOR, RINT, TRUNC -> floats("ds", "none", ONE);
            case MAD -> {
                row(Format.MOD, "dsss").types(INTEGERS);
                row(Format.MOD, "dsss").types(FLOATS).with(ROUND, TO_FLOAT).any(FTZ);
            }
            case FMA ->
                row(Format.MOD, "dsss").types(FLOATS).with(ROUND, TO_FLOAT).any(FTZ);
            case REM, CARRY, BORROW -> basic("dss", INTEGERS);
            case MUL24, MUL24HI -> basic("dss", "u32 s32");
            case MAD24, MAD24HI -> basic("dsss", "u32 s32");
            case NSIN, NCOS, NLOG2, NEXP2 -> basic("ds", "f32");
            case NSQRT, NRSQRT, NRCP -> basic("ds", FLOATS);
            case NFMA -> basic("dsss", FLOATS);
            case CLASS -> typed("dtn", "b1", FLOATS);
            case CMP -> comparisons();
            case CVT -> conversions();

            case SHL, SHR -> basic("dsn", INTEGERS + " " + PACKED_INTEGERS);
            case AND, OR, XOR -> basic("dss", BITS);
            case NOT -> basic("ds", BITS);
            case POPCOUNT -> typed("dt", "u32", WORDS);
            case FIRSTBIT, LASTBIT -> typed("dt", "u32", INTEGERS);
            case BITEXTRACT -> basic("dsnn", INTEGERS);
            case BITINSERT -> basic("dssnn", INTEGERS);
            case BITMASK -> basic("dnn", WORDS);
            case BITREV -> basic("ds", WORDS);
            case BITSELECT -> basic("dsss", WORDS);

            case MOV -> basic("ds", BITS + " b128 " + INTEGERS + " " + FLOATS + " samp " + IMAGES + " " + SIGNALS);
            case CMOV -> basic("dcss", BITS + " " + PACKED_INTEGERS + " " + PACKED_FLOATS);
            case COMBINE -> {
                typed("dt", "b64", "b32");
                typed("dt", "b128", WORDS);
            }
            case EXPAND -> {
                typed("dt", "b32", "b64");
                typed("dt", WORDS, "b128");
            }
            case SHUFFLE -> basic("dssk", SHORT_PACKED);
            case UNPACKHI, UNPACKLO -> basic("dss", SHORT_PACKED);
            case PACK, UNPACK -> elements(opcode == Opcode.PACK);
            case BITALIGN, BYTEALIGN -> basic("dsss", "b32");
            case LERP -> basic("dsss", "u8x4");
            case SAD -> typed("dtts", "u32", "u32 u8x4 u16x2");
            case SADHI -> typed("dtts", "u16x2", "u8x4");
            case PACKCVT -> typed("dtttt", "u8x4", "f32");
            case UNPACKCVT -> typed("dty", "f32", "u8x4");

            case LD -> {
                String types = IN_MEMORY + " samp " + IMAGES;
                access("da", types, "flat global readonly").any(WIDTH).any(CONST);
                access("da", types, "kernarg group private spill arg").any(WIDTH);
            }
            case ST -> {
                access("sa", IN_MEMORY, "flat global group private spill arg");
                access("sa", "samp " + IMAGES, "arg");
            }
            case LDA ->
                row(Format.ADDR, "da").types(UNSIGNED).with(SEGMENT, "flat global readonly kernarg group private");
            case ALLOCA ->
                row(Format.MEM, "ds").types("u32").with(SEGMENT, "private").any(ALIGN);
            case NULLPTR -> row(Format.SEG, "d").types(UNSIGNED).with(SEGMENT, "flat kernarg group private");
            case SEGMENTP -> segmentConversion("b1", "global group private");
            case FTOS, STOF -> segmentConversion(UNSIGNED, "group private");
            case ATOMIC -> {
                atomics("das");
                atomic("das", "exch", WORDS, ORDERS);
                atomic("dass", "cas", WORDS, ORDERS);
                atomic("da", "ld", WORDS, "rlx scacq");
            }
            case ATOMICNORET -> {
                atomics("as");
                atomic("as", "st", WORDS, "rlx screl");
            }
            case MEMFENCE -> {
                // HSAIL 1.0 has one scope for a fence, which BRIG stores twice.
                for (String scope : SCOPES.split(" ", -1)) {
                    row(Format.MEM_FENCE, "")
                            .with(ORDER, "scacq screl scar")
                            .with(SCOPE, scope)
                            .with(GROUP_SCOPE, scope);
                }
            }
            case SIGNAL -> {
                signal("dt", "ld", WORDS, "rlx scacq");
                signal("dts", "and or xor exch", WORDS, ORDERS);
                signal("dts", "add sub", INTEGERS, ORDERS);
                signal("dtss", "cas", WORDS, ORDERS);
                signal("dts", "wait_eq wait_ne wait_lt wait_gte", SIGNED, "rlx scacq");
                signal("dtsq", "waittimeout_eq waittimeout_ne waittimeout_lt waittimeout_gte", SIGNED, "rlx scacq");
            }
            case SIGNALNORET -> {
                signal("ts", "st", WORDS, "rlx screl");
                signal("ts", "and or xor", WORDS, ORDERS);
                signal("ts", "add sub", INTEGERS, ORDERS);
            }
            case ADDQUEUEWRITEINDEX -> queue("das", ORDERS);
            case CASQUEUEWRITEINDEX -> queue("dass", ORDERS);
            case LDQUEUEREADINDEX, LDQUEUEWRITEINDEX -> queue("da", "rlx scacq");
            case STQUEUEREADINDEX, STQUEUEWRITEINDEX -> queue("as", "rlx screl");

            case RDIMAGE -> image("dtmg", "roimg", "s32 f32").with(GEOMETRY, "1d 2d 3d 1da 2da 2ddepth 2dadepth");
            case LDIMAGE -> image("dtg", "roimg rwimg", "u32").any(GEOMETRY);
            case STIMAGE -> image("stg", "woimg rwimg", "u32").any(GEOMETRY);
            case QUERYIMAGE -> {
                imageQuery("width channelorder channeltype").any(GEOMETRY);
                imageQuery("height").with(GEOMETRY, "2d 3d 2da 2ddepth 2dadepth");
                imageQuery("depth").with(GEOMETRY, "3d");
                imageQuery("array").with(GEOMETRY, "1da 2da 2dadepth");
            }
            case QUERYSAMPLER -> row(Format.QUERY_SAMPLER, "dm").types("u32").any(SAMPLER_QUERY);

            case BR -> row(Format.BR, "l").with(WIDTH, "all");
            case CBR -> row(Format.BR, "sl").types("b1").any(WIDTH);
            case SBR -> row(Format.BR, "sL").types(UNSIGNED).any(WIDTH);
            case CALL -> row(Format.BR, "ofi").with(WIDTH, "all");
            case SCALL -> row(Format.BR, "osiF").types(UNSIGNED).any(WIDTH);
            case ICALL -> row(Format.BR, "oriS").types(UNSIGNED).any(WIDTH);
            case RET, NOP, IMAGEFENCE -> basic("", "none");
            case DEBUGTRAP -> basic("s", "u32");

            case BARRIER -> row(Format.BR, "").any(WIDTH);
            case WAVEBARRIER -> row(Format.BR, "").with(WIDTH, "WAVESIZE");
            case JOINFBAR, LEAVEFBAR, WAITFBAR, ARRIVEFBAR ->
                row(Format.BR, "b").any(WIDTH);
            case INITFBAR, RELEASEFBAR -> basic("b", "none");
            case LDF -> basic("dB", "u32");
            case ACTIVELANECOUNT ->
                row(Format.LANE, "dt").types("u32").from("b1").any(WIDTH);
            case ACTIVELANEID -> row(Format.LANE, "d").types("u32").any(WIDTH);
            case ACTIVELANEMASK ->
                row(Format.LANE, "dt").types("b64").from("b1").any(WIDTH);
            case ACTIVELANEPERMUTE ->
                row(Format.LANE, "dsnsc").types(BITS + " b128").any(WIDTH);

            case CURRENTWORKGROUPSIZE, GRIDGROUPS, WORKGROUPID, WORKGROUPSIZE, WORKITEMID -> basic("dx", "u32");
            case GRIDSIZE, WORKITEMABSID -> basic("dx", UNSIGNED);
            case WORKITEMFLATABSID, KERNARGBASEPTR -> basic("d", UNSIGNED);
            case DIM,
                    WORKITEMFLATID,
                    CURRENTWORKITEMFLATID,
                    CUID,
                    MAXCUID,
                    WAVEID,
                    MAXWAVEID,
                    LANEID,
                    GROUPBASEPTR,
                    GETDETECTEXCEPT -> basic("d", "u32");
            case CLOCK, PACKETID -> basic("d", "u64");
            case PACKETCOMPLETIONSIG -> basic("d", SIGNALS);
            case CLEARDETECTEXCEPT, SETDETECTEXCEPT -> basic("k", "u32");
        }
    }

    private void integers(String roles, String scalars, String packed, String packings) {
        row(Format.MOD, roles).types(scalars);
        row(Format.MOD, roles).types(packed).with(PACK, packings);
    }

    private void floats(String roles, String roundings, String packings) {
        row(Format.MOD, roles).types(FLOATS).with(ROUND, roundings).any(FTZ);
        row(Format.MOD, roles)
                .types(PACKED_FLOATS)
                .with(ROUND, roundings)
                .any(FTZ)
                .with(PACK, packings);
    }

    private void comparisons() {
        String results = "b1 " + INTEGERS + " " + FLOATS;
        row(Format.CMP, "dtt").types(results).from(INTEGERS).with(COMPARE, RELATIONS);
        row(Format.CMP, "dtt").types(results).from(FLOATS).any(COMPARE).any(FTZ);
        row(Format.CMP, "dtt").types(results).from(BITS).with(COMPARE, "eq ne");
        for (DataType type : DataType.values()) {
            if (type.isPacked()) {
                Row row = row(Format.CMP, "dtt")
                        .types(type.unsigned().spelling())
                        .from(type.spelling())
                        .with(PACK, "pp");
                if (type.element().isFloat()) {
                    row.any(COMPARE).any(FTZ);
                } else {
                    row.with(COMPARE, RELATIONS);
                }
            }
        }
    }

    private void conversions() {
        convert("u64 s64", "b1 u8 s8 u16 s16 u32 s32", "none");
        convert("u32 s32", "b1 u8 s8 u16 s16 u64 s64", "none");
        convert("u16 s16", "b1 u8 s8 " + INTEGERS, "none");
        convert("u8 s8", "b1 u16 s16 " + INTEGERS, "none");
        convert("b1", ALL_INTEGERS, "none");
        convert(FLOATS, "b1", "none");
        convert(FLOATS, ALL_INTEGERS, TO_FLOAT);
        convert(ALL_INTEGERS, FLOATS, TO_INTEGER).any(FTZ);
        convert("b1", FLOATS, "none").any(FTZ);
        convert("f64", "f16 f32", "none").any(FTZ);
        convert("f32", "f16", "none").any(FTZ);
        convert("f32", "f64", TO_FLOAT).any(FTZ);
        convert("f16", "f32 f64", TO_FLOAT).any(FTZ);
    }

    private Row convert(String to, String from, String roundings) {
        return row(Format.CVT, "dt").types(to).from(from).with(ROUND, roundings);
    }

    /** A narrow integer element travels in 32 bits. */
    private void elements(boolean packs) {
        for (DataType type : DataType.values()) {
            if (type.isPacked()) {
                DataType element = type.element();
                String scalar = element.isFloat() || element.bytes() == Long.BYTES
                        ? element.spelling()
                        : element.isSigned() ? "s32" : "u32";
                if (packs) {
                    typed("dstn", type.spelling(), scalar);
                } else {
                    typed("dtn", scalar, type.spelling());
                }
            }
        }
    }

    private Row access(String roles, String types, String segments) {
        return row(Format.MEM, roles)
                .types(types)
                .with(SEGMENT, segments)
                .any(ALIGN)
                .any(EQUIV);
    }

    private void segmentConversion(String types, String segments) {
        row(Format.SEG_CVT, "dt")
                .types(types)
                .from(UNSIGNED)
                .with(SEGMENT, segments)
                .any(NO_NULL);
    }

    private void atomics(String roles) {
        atomic(roles, "add sub min max", INTEGERS, ORDERS);
        atomic(roles, "and or xor", WORDS, ORDERS);
        atomic(roles, "wrapinc wrapdec", UNSIGNED, ORDERS);
    }

    private void atomic(String roles, String operations, String types, String orders) {
        for (String segments : List.of("flat global", "group")) {
            row(Format.ATOMIC, roles)
                    .types(types)
                    .with(OPERATION, operations)
                    .with(SEGMENT, segments)
                    .with(ORDER, orders)
                    .with(SCOPE, segments.equals("group") ? "wave wg" : SCOPES)
                    .any(EQUIV);
        }
    }

    private void signal(String roles, String operations, String types, String orders) {
        row(Format.SIGNAL, roles)
                .types(types)
                .from(SIGNALS)
                .with(OPERATION, operations)
                .with(ORDER, orders);
    }

    private void queue(String roles, String orders) {
        row(Format.QUEUE, roles).types("u64").with(SEGMENT, "flat global").with(ORDER, orders);
    }

    private Row image(String roles, String images, String coordinates) {
        return row(Format.IMAGE, roles)
                .types("u32 s32 f16 f32")
                .from(images)
                .with(COORDINATE_TYPE, coordinates)
                .any(EQUIV);
    }

    private Row imageQuery(String queries) {
        return row(Format.QUERY_IMAGE, "dt").types("u32").from(IMAGES).with(IMAGE_QUERY, queries);
    }

    private void basic(String roles, String types) {
        row(Format.BASIC, roles).types(types);
    }

    private void typed(String roles, String types, String sourceTypes) {
        row(Format.SOURCE_TYPE, roles).types(types).from(sourceTypes);
    }

    private Row row(Format format, String roles) {
        rows.add(new Row(format, roles));
        return rows.getLast();
    }
}
