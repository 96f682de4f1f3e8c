package dev.heterodyne.pacdsp.isa;

import java.util.List;

/** The five places of a packet, in their published order. */
public enum Slot {
    SCALAR(Unit.SCALAR, 0),
    LS1(Unit.LOAD_STORE, 0),
    AU1(Unit.ARITHMETIC, 0),
    LS2(Unit.LOAD_STORE, 1),
    AU2(Unit.ARITHMETIC, 1);

    public static final List<Slot> ALL = List.of(values());

    private final Unit unit;
    private final int cluster;

    Slot(Unit unit, int cluster) {
        this.unit = unit;
        this.cluster = cluster;
    }

    /** Clusters count from zero. The scalar unit takes either. */
    public static Slot of(Unit unit, int cluster) {
        return unit == Unit.SCALAR ? SCALAR : ALL.get((unit == Unit.LOAD_STORE ? 1 : 2) + 2 * cluster);
    }

    @SuppressWarnings("EnumOrdinal")
    public int position() {
        return ordinal();
    }

    public Unit unit() {
        return unit;
    }

    /** 0 or 1. It means nothing for the scalar slot. */
    public int cluster() {
        return cluster;
    }
}
