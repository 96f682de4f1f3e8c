package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The memory that an operation touches, for deciding what it may pass.
 *
 * @param base what the offset counts from. Footprints with different bases may overlap
 */
record Footprint(Area area, @Nullable Object base, int offset, int bytes, boolean writes) {
    /** Parts of memory that do not overlap, except that the last is all but the first. */
    enum Area {
        SPILLS,
        GLOBAL,
        GROUP,
        PRIVATE,
        PROGRAM
    }

    /** Of an operation that no access of the program's may pass. */
    static final Footprint FENCE = new Footprint(Area.PROGRAM, null, 0, 0, true);

    /** Null for memory that never changes. */
    static @Nullable Footprint of(Instr access, @Nullable Object base, int offset) {
        Area area = switch (access.space()) {
            case GLOBAL, FLAT -> Area.GLOBAL;
            case GROUP -> Area.GROUP;
            case PRIVATE -> Area.PRIVATE;
            case READONLY, KERNARG -> null;
        };
        return area == null
                ? null
                : new Footprint(area, base, offset, access.cell().bytes(), access.op() == Op.STORE);
    }

    boolean mayOverlap(Footprint other) {
        if (area == Area.PROGRAM || other.area == Area.PROGRAM) {
            return area != Area.SPILLS && other.area != Area.SPILLS;
        }
        int distance = other.offset - offset;
        return area == other.area
                && (!Objects.equals(base, other.base) || (distance < bytes && distance > -other.bytes));
    }
}
