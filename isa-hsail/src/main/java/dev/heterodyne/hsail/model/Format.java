package dev.heterodyne.hsail.model;

import static dev.heterodyne.hsail.model.Field.ALIGN;
import static dev.heterodyne.hsail.model.Field.COMPARE;
import static dev.heterodyne.hsail.model.Field.CONST;
import static dev.heterodyne.hsail.model.Field.EQUIV;
import static dev.heterodyne.hsail.model.Field.FTZ;
import static dev.heterodyne.hsail.model.Field.GROUP_SCOPE;
import static dev.heterodyne.hsail.model.Field.IMAGE_SCOPE;
import static dev.heterodyne.hsail.model.Field.OPERATION;
import static dev.heterodyne.hsail.model.Field.ORDER;
import static dev.heterodyne.hsail.model.Field.PACK;
import static dev.heterodyne.hsail.model.Field.ROUND;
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
    MEM(0x2008, List.of(SEGMENT, ALIGN, EQUIV, WIDTH, CONST), List.of(SEGMENT, ALIGN, CONST, EQUIV, WIDTH)),
    MEM_FENCE(0x2009, List.of(ORDER, SCOPE, GROUP_SCOPE, IMAGE_SCOPE), List.of(ORDER, SCOPE)),
    MOD(0x200a, List.of(FTZ, ROUND, PACK), List.of(FTZ, ROUND, PACK)),
    SOURCE_TYPE(0x2011, List.of(Field.SOURCE_TYPE), List.of());

    /** Size, kind, opcode, type and operand list come before the format's own fields. */
    public static final int COMMON_BYTES = 12;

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

    public static @Nullable Format ofKind(int kind) {
        for (Format format : ALL) {
            if (format.kind == kind) {
                return format;
            }
        }
        return null;
    }

    public int kind() {
        return kind;
    }

    public List<Field> stored() {
        return stored;
    }

    List<Field> spelled() {
        return spelled;
    }

    /** The size of an entry, with its padding. */
    public int bytes() {
        return bytes;
    }
}
