package dev.heterodyne.hsail.model;

import dev.heterodyne.core.ir.Space;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** HSAIL's memory segments. */
public enum Segment {
    FLAT(1, Space.FLAT),
    GLOBAL(2, Space.GLOBAL),
    READONLY(3, Space.READONLY),
    KERNARG(4, Space.KERNARG),
    GROUP(5, Space.GROUP),
    PRIVATE(6, Space.PRIVATE),
    SPILL(7, null),
    ARG(8, null);

    private static final Segment[] ALL = values();

    private final int number;
    private final @Nullable Space space;

    Segment(int number, @Nullable Space space) {
        this.number = number;
        this.space = space;
    }

    public static boolean exists(int number) {
        return number >= FLAT.number && number <= ARG.number;
    }

    public static Segment numbered(int number) {
        return ALL[number - FLAT.number];
    }

    public static @Nullable Segment spelled(String spelling) {
        for (Segment segment : ALL) {
            if (segment.spelling().equals(spelling)) {
                return segment;
            }
        }
        return null;
    }

    public static Segment of(Space space) {
        return switch (space) {
            case GLOBAL -> GLOBAL;
            case READONLY -> READONLY;
            case KERNARG -> KERNARG;
            case GROUP -> GROUP;
            case PRIVATE -> PRIVATE;
            case FLAT -> throw new IllegalArgumentException("a flat access is not resolved");
        };
    }

    public int number() {
        return number;
    }

    /** False for spill and arg. No pointer can reach those. */
    public boolean isAddressable() {
        return space != null;
    }

    public Space space() {
        if (space == null) {
            throw new IllegalStateException(this + " is no address space of the IR");
        }
        return space;
    }

    /** Whether its variables last as long as the module. */
    public boolean isStatic() {
        return this == GLOBAL || this == READONLY;
    }

    /** The type of an address in the large model. */
    public DataType addressType() {
        return space == null ? DataType.U32 : DataType.carrying(space.addressType());
    }

    public int addressBytes(boolean large) {
        return large ? addressType().bytes() : Integer.BYTES;
    }

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }
}
