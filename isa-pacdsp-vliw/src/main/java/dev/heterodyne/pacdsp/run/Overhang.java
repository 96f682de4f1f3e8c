package dev.heterodyne.pacdsp.run;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import org.jspecify.annotations.Nullable;

/**
 * An access that lies partly outside its span. The bytes inside still move, since a wide one may serve several
 * work-items of which only one is at fault. It is made on a scratch cell, which this fills or empties.
 */
final class Overhang {

    private final Surroundings.Span span;
    private final int address;
    private final Instruction access;

    private Overhang(Surroundings.Span span, int address, Instruction access) {
        this.span = span;
        this.address = address;
        this.access = access;
    }

    /** Null if a refused access has no byte that it may move. */
    static @Nullable Overhang of(Instruction access, int address, Surroundings surroundings) {
        Surroundings.Span span = surroundings.spanAt(address);
        span = span != null ? span : surroundings.spanAt(address + access.bytes - 1);
        return span == null || (access.writes && !span.writable()) ? null : new Overhang(span, address, access);
    }

    /** Before a load, or after a store. */
    void transfer(long scratch) {
        for (int i = 0; i < access.bytes; i++) {
            if (span.holds(address + i, 1)) {
                long inside = span.hostOf(address + i);
                UNSAFE.putByte(
                        access.writes ? inside : scratch + i, UNSAFE.getByte(access.writes ? scratch + i : inside));
            }
        }
    }
}
