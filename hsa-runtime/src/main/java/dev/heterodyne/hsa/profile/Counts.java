package dev.heterodyne.hsa.profile;

/** A number for each counter. */
@SuppressWarnings("EnumOrdinal")
public final class Counts {
    private static final int COUNTERS = Counter.values().length;

    private final long[] values = new long[COUNTERS];

    public long get(Counter counter) {
        return values[counter.ordinal()];
    }

    public Counts add(Counter counter, long amount) {
        values[counter.ordinal()] += amount;
        return this;
    }

    public void add(Counts other, long times) {
        for (int i = 0; i < COUNTERS; i++) {
            values[i] += other.values[i] * times;
        }
    }
}
