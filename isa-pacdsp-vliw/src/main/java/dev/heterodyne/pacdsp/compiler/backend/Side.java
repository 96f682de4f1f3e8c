package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.pacdsp.isa.Slot;
import java.util.List;

/** Where a register lives or an operation issues. Predicates are shared, so their logic can issue anywhere. */
enum Side {
    SCALAR(Slot.SCALAR),
    FIRST(Slot.LS1),
    SECOND(Slot.LS2),
    SHARED(Slot.SCALAR);

    /** Those that have registers for words. */
    static final List<Side> WORDS = List.of(SCALAR, FIRST, SECOND);

    static final int COUNT = 4;

    /** The slot that loads, stores and sends for it. */
    final Slot port;

    Side(Slot port) {
        this.port = port;
    }

    static Side ofCluster(int cluster) {
        return cluster == 0 ? FIRST : SECOND;
    }

    @SuppressWarnings("EnumOrdinal")
    int index() {
        return ordinal();
    }

    int bit() {
        return 1 << index();
    }

    boolean isCluster() {
        return this == FIRST || this == SECOND;
    }

    boolean has(Slot slot) {
        return this == SHARED
                || (this == SCALAR ? slot == Slot.SCALAR : slot != Slot.SCALAR && slot.cluster() == port.cluster());
    }
}
