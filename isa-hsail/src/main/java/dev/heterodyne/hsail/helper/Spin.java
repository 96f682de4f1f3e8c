package dev.heterodyne.hsail.helper;

import java.util.concurrent.locks.LockSupport;

/**
 * Hears what a loop has read from an atomic location or a signal. A group that keeps reading the same may be waiting for
 * the host or for a group that has not started, as it could on a GPU where both are resident, so it gives way.
 */
public final class Spin extends Helper {
    /** Takes the item and the value. */
    public static final Spin READ = new Spin();

    /** Against a value that has changed, which counts too because a loop may read two places by turns. */
    private static final int REPEAT_WEIGHT = 256;

    private static final int REPEATS_OF_AN_ITEM = 4;
    private static final int LEAST_REPEATS = 256;
    private static final long FIRST_REST_NANOS = 10_000;
    private static final int MOST_DOUBLINGS = 7;

    private Spin() {}

    @Override
    long run(Group group, long item, long value) {
        long[] seen = group.lastSeen();
        group.impatience += seen[(int) item] == value ? REPEAT_WEIGHT : 1;
        seen[(int) item] = value;
        if (group.impatience > REPEAT_WEIGHT * (LEAST_REPEATS + REPEATS_OF_AN_ITEM * seen.length)) {
            group.impatience = 0;
            Runnable relief = group.worker.relief;
            if (relief != null) {
                relief.run();
            }
            LockSupport.parkNanos(FIRST_REST_NANOS << group.rests);
            group.rests = Math.min(group.rests + 1, MOST_DOUBLINGS);
        }
        return 0;
    }
}
