package dev.heterodyne.memory;

import java.util.Arrays;

/** A model of a cache or a TLB: it keeps numbers, in sets of a few ways, and drops the least recently used. */
public final class Cache {
    private static final int WAYS = 8;
    private static final long EMPTY = -2;
    private static final long DIRTY = 1;

    /** What a use of a number found. */
    public enum Outcome {
        HIT,
        /** A hit that writes what had only been read. */
        FIRST_WRITE,
        MISS
    }

    private final int ways;
    private final int sets;

    /** Each is a number times two, and the dirty bit. The latest of a set comes first. */
    private final long[] entries;

    public Cache(int capacity) {
        ways = Math.min(WAYS, capacity);
        sets = capacity / ways;
        entries = new long[sets * ways];
        clear();
    }

    public void clear() {
        Arrays.fill(entries, EMPTY);
    }

    public Outcome use(long number, boolean writes) {
        // The upper bits take part, as in GPUs, so that a stride of a power of two does not keep to one set.
        int first = (int) ((number + (number >>> 5) + (number >>> 11) + (number >>> 17)) % sets) * ways;
        long moving = number << 1;
        for (int at = first; at < first + ways; at++) {
            long held = entries[at];
            entries[at] = moving;
            if (held >> 1 == number) {
                entries[first] = held | (writes ? DIRTY : 0);
                return writes && (held & DIRTY) == 0 ? Outcome.FIRST_WRITE : Outcome.HIT;
            }
            moving = held;
        }
        entries[first] |= writes ? DIRTY : 0;
        return Outcome.MISS;
    }
}
