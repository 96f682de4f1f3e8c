package dev.heterodyne.analysis.race;

/** One access, in a long: when it was made, by which work-item of its group, in what mode, and at which origin. */
final class Stamp {
    static final int ORIGINS = 1 << 16;

    // The mode. An atomic operation is wide if its scope reaches other work-groups.
    static final long WRITE = 1L << 16;
    static final long ATOMIC = 1L << 17;
    static final long WIDE = 1L << 18;

    /** Work-items whose flat ids differ by this count as one. */
    static final int ITEMS = 1 << 13;

    /** In place of a work-item, for an asynchronous copy. */
    static final int COPIER = ITEMS - 1;

    private static final int ITEM_SHIFT = 19;

    private Stamp() {}

    static long of(int time, int item) {
        return ((long) time << Integer.SIZE) | ((long) (item & (ITEMS - 1)) << ITEM_SHIFT);
    }

    static int time(long stamp) {
        return (int) (stamp >>> Integer.SIZE);
    }

    static int item(long stamp) {
        return (int) stamp >>> ITEM_SHIFT;
    }

    static int origin(long stamp) {
        return (int) stamp & (ORIGINS - 1);
    }
}
