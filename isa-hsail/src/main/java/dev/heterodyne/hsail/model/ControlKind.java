package dev.heterodyne.hsail.model;

import java.util.Locale;

/** The control directives. */
public enum ControlKind {
    ENABLEBREAKEXCEPTIONS(1, DataType.U32, 1),
    ENABLEDETECTEXCEPTIONS(2, DataType.U32, 1),
    MAXDYNAMICGROUPSIZE(3, DataType.U32, 1),
    MAXFLATGRIDSIZE(4, DataType.U64, 1),
    MAXFLATWORKGROUPSIZE(5, DataType.U32, 1),
    REQUIREDDIM(6, DataType.U32, 1),
    REQUIREDGRIDSIZE(7, DataType.U64, 3),
    REQUIREDWORKGROUPSIZE(8, DataType.U32, 3),
    REQUIRENOPARTIALWORKGROUPS(9, DataType.NONE, 0);

    private final int number;
    private final DataType type;
    private final int operands;

    ControlKind(int number, DataType type, int operands) {
        this.number = number;
        this.type = type;
        this.operands = operands;
    }

    public int number() {
        return number;
    }

    /** Of its operands. */
    public DataType type() {
        return type;
    }

    public int operands() {
        return operands;
    }

    /** Whether its operands are sizes of the grid, which are not zero and may be WAVESIZE. */
    public boolean takesSizes() {
        return number >= MAXFLATGRIDSIZE.number && this != REQUIREDDIM;
    }

    public String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }
}
