package dev.heterodyne.analysis.race;

import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.Worker;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;

/** Turns the flat ids of one worker's part in a launch into words. */
public final class GridShape {
    private final int[] groupSize;
    private final int[] groupCount;

    /** From each count of this worker's groups on, how many groups other workers have taken. */
    private final NavigableMap<Long, Long> taken = new ConcurrentSkipListMap<>(Map.of(0L, 0L));

    private long lastTaken;

    public GridShape(Launch launch) {
        groupSize = launch.groupSize;
        groupCount = launch.groupCount;
    }

    /** A worker that has run so many groups starts the one that it stands at. */
    public void noteStart(long count, Worker worker) {
        long group = 0;
        for (int d = 2; d >= 0; d--) {
            group = group * Integer.toUnsignedLong(groupCount[d]) + Integer.toUnsignedLong(worker.groupId(d));
        }
        if (group - count != lastTaken) {
            lastTaken = group - count;
            taken.put(count, lastTaken);
        }
    }

    public String name(long count, int item) {
        long group = count + Objects.requireNonNull(taken.floorEntry(count)).getValue();
        return (item == Stamp.COPIER ? "an asynchronous copy" : "work-item " + triple(item, groupSize))
                + " of work-group " + triple(group, groupCount);
    }

    private static String triple(long flat, int[] sizes) {
        long x = Integer.toUnsignedLong(sizes[0]);
        long y = Integer.toUnsignedLong(sizes[1]);
        return "(" + flat % x + ", " + flat / x % y + ", " + flat / x / y + ")";
    }
}
