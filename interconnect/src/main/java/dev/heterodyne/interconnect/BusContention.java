package dev.heterodyne.interconnect;

/**
 * What processors lose to each other on a bus, when their accesses are too many to be put on a {@link Bus} one by one.
 * An access finds the bus taken as often as the others keep it busy, and then waits for half a transfer on average. No
 * master gets more than its share of a bus that is full. Any one unit of time will do.
 */
public final class BusContention {
    private final long[] elapsed;
    private final long[] held;
    private final double[] owed;

    public BusContention(int masters) {
        elapsed = new long[masters];
        held = new long[masters];
        owed = new double[masters];
    }

    /** How much longer a stretch of work takes than the time that it takes alone, in which it holds the bus for some. */
    public long delay(int master, long alone, long holding) {
        elapsed[master] += alone;
        held[master] += holding;
        double others = 0;
        for (int other = 0; other < held.length; other++) {
            others += other == master ? 0 : share(other);
        }
        owed[master] += Math.max(holding * others / 2, alone * (share(master) + others - 1));
        long delay = (long) owed[master];
        owed[master] -= delay;
        return delay;
    }

    /** A master has no more work. */
    public void leave(int master) {
        held[master] = 0;
    }

    private double share(int master) {
        return held[master] == 0 ? 0 : Math.min(1, (double) held[master] / elapsed[master]);
    }
}
