package dev.heterodyne.core.jvm;

/** One generated method: a whole routine, or a part of one that is too large for the JVM. */
public abstract class Piece {
    static final int FINISHED = -1;

    /** An entry that returns at once. */
    static final int NO_WORK = -1;

    /** A continuation is the number of a piece, and below these bits the number of one of its entries. */
    static final int ENTRY_BITS = 12;

    protected Piece() {}

    /** Runs from one of its entries, and returns the continuation. */
    public abstract int run(Host host, long frame, int entry);
}
