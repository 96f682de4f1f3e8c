package dev.heterodyne.hsail.model;

import static dev.heterodyne.hsail.model.Field.ALIGN;
import static dev.heterodyne.hsail.model.Field.COMPARE;
import static dev.heterodyne.hsail.model.Field.CONST;
import static dev.heterodyne.hsail.model.Field.COORDINATE_TYPE;
import static dev.heterodyne.hsail.model.Field.EQUIV;
import static dev.heterodyne.hsail.model.Field.FTZ;
import static dev.heterodyne.hsail.model.Field.GEOMETRY;
import static dev.heterodyne.hsail.model.Field.GROUP_SCOPE;
import static dev.heterodyne.hsail.model.Field.IMAGE_QUERY;
import static dev.heterodyne.hsail.model.Field.IMAGE_SCOPE;
import static dev.heterodyne.hsail.model.Field.NO_NULL;
import static dev.heterodyne.hsail.model.Field.OPERATION;
import static dev.heterodyne.hsail.model.Field.ORDER;
import static dev.heterodyne.hsail.model.Field.PACK;
import static dev.heterodyne.hsail.model.Field.ROUND;
import static dev.heterodyne.hsail.model.Field.SAMPLER_QUERY;
import static dev.heterodyne.hsail.model.Field.SCOPE;
import static dev.heterodyne.hsail.model.Field.SEGMENT;
import static dev.heterodyne.hsail.model.Field.WIDTH;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** BRIG's instruction formats: the entry kind, the fields as they are stored, and the modifiers as they are spelled. */
@SuppressWarnings("ImmutableEnumChecker") // List.of cannot change.
public enum Format {
    ADDR(0x2000, List.of(SEGMENT), List.of(SEGMENT)),
    ATOMIC(0x2001, List.of(SEGMENT, ORDER, SCOPE, OPERATION, EQUIV), List.of(OPERATION, SEGMENT, ORDER, SCOPE, EQUIV)),
    BASIC(0x2002, List.of(), List.of()),
    BR(0x2003, List.of(WIDTH), List.of(WIDTH)),
    CMP(0x2004, List.of(Field.SOURCE_TYPE, FTZ, COMPARE, PACK), List.of(COMPARE, FTZ, PACK)),
    CVT(0x2005, List.of(Field.SOURCE_TYPE, FTZ, ROUND), List.of(FTZ, ROUND)),
    IMAGE(0x2006, List.of(Field.SOURCE_TYPE, COORDINATE_TYPE, GEOMETRY, EQUIV), List.of(GEOMETRY, EQUIV)),
    LANE(0x2007, List.of(Field.SOURCE_TYPE, WIDTH), List.of(WIDTH)),
    MEM(0x2008, List.of(SEGMENT, ALIGN, EQUIV, WIDTH, CONST), List.of(SEGMENT, ALIGN, CONST, EQUIV, WIDTH)),
    MEM_FENCE(0x2009, List.of(ORDER, SCOPE, GROUP_SCOPE, IMAGE_SCOPE), List.of(ORDER, SCOPE)),
    MOD(0x200a, List.of(FTZ, ROUND, PACK), List.of(FTZ, ROUND, PACK)),
    QUERY_IMAGE(0x200b, List.of(Field.SOURCE_TYPE, GEOMETRY, IMAGE_QUERY), List.of(GEOMETRY, IMAGE_QUERY)),
    QUERY_SAMPLER(0x200c, List.of(SAMPLER_QUERY), List.of(SAMPLER_QUERY)),
    QUEUE(0x200d, List.of(SEGMENT, ORDER), List.of(SEGMENT, ORDER)),
    SEG(0x200e, List.of(SEGMENT), List.of(SEGMENT)),
    SEG_CVT(0x200f, List.of(Field.SOURCE_TYPE, SEGMENT, NO_NULL), List.of(SEGMENT, NO_NULL)),
    SIGNAL(0x2010, List.of(Field.SOURCE_TYPE, ORDER, OPERATION), List.of(OPERATION, ORDER)),
    SOURCE_TYPE(0x2011, List.of(Field.SOURCE_TYPE), List.of());

    /** Size, kind, opcode, type and operand list come before the format's own fields. */
    public static final int COMMON_BYTES = 12;

    /** The types that end an instruction's name, of which it has the first few. */
    public static final List<Field> TYPES = List.of(Field.TYPE, Field.SOURCE_TYPE, COORDINATE_TYPE);

    private static final Format[] ALL = values();

    private final int kind;
    private final List<Field> stored;
    private final List<Field> spelled;
    private final int bytes;

    Format(int kind, List<Field> stored, List<Field> spelled) {
        this.kind = kind;
        this.stored = stored;
        this.spelled = spelled;
        int end = COMMON_BYTES;
        for (Field field : stored) {
            end += field.bytes();
        }
        bytes = (end + 3) & -4;
    }

    /** Null if the entry is no instruction. */
    public static @Nullable Format ofKind(int kind) {
        int index = kind - ADDR.kind;
        return index >= 0 && index < ALL.length ? ALL[index] : null;
    }

    public int kind() {
        return kind;
    }

    public List<Field> stored() {
        return stored;
    }

    public List<Field> spelled() {
        return spelled;
    }

    /** The size of an entry, with its padding. */
    public int bytes() {
        return bytes;
    }
}
