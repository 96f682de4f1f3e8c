package dev.heterodyne.pacdsp.isa;

/** The distributed register files. Their order is part of the encoding. */
public enum RegisterFile {
    /** Written {@code _}. It reads as zero, and discards what is written. */
    NONE(1, -1, "SLA", "SLA"),
    R(16, 0, "S", "S"),
    /** P0 is always true. */
    P(16, 16, "SLA", "SLA"),
    A(8, 32, "L", "L"),
    AC(8, 40, "A", "A"),
    C(8, 48, "LA", "L"),
    /** The ping-pong file: D0 to D7 are one bank, and D8 to D15 the other. */
    D(16, 56, "LA", "LA");

    static final int PER_CLUSTER = 40;

    private final int size;
    private final int firstIndex;
    private final String readers;
    private final String writers;

    RegisterFile(int size, int firstIndex, String readers, String writers) {
        this.size = size;
        this.firstIndex = firstIndex;
        this.readers = readers;
        this.writers = writers;
    }

    public int size() {
        return size;
    }

    public boolean isReadableBy(Unit unit) {
        return readers.indexOf(unit.letter()) >= 0;
    }

    public boolean isWritableBy(Unit unit) {
        return writers.indexOf(unit.letter()) >= 0;
    }

    /** Whether each cluster has a copy of its own. */
    public boolean isInCluster() {
        return compareTo(A) >= 0;
    }

    int firstIndex(int cluster) {
        return firstIndex + (isInCluster() ? cluster * PER_CLUSTER : 0);
    }
}
