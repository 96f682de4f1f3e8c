package dev.heterodyne.analysis.check;

import java.util.TreeSet;
import java.util.concurrent.TimeUnit;

/**
 * Lets launches and host commands that nothing orders run in the order in which they were submitted, so that a race
 * between them is seen from the same end in every run. A kernel that may be waiting for another gives up its turn.
 */
final class Turns {
    /** A launch that has a turn may never start, as when its agent refuses the packet. */
    private static final long PATIENCE_NANOS = 5_000_000_000L;

    private final TreeSet<Long> open = new TreeSet<>();
    private long next;

    synchronized long take() {
        open.add(next);
        return next++;
    }

    synchronized void await(long turn) {
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        while (open.lower(turn) != null) {
            long left = deadline - System.nanoTime();
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return;
            }
            if (left <= 0) {
                open.headSet(turn).clear();
            }
        }
    }

    synchronized void end(long turn) {
        open.remove(turn);
        notifyAll();
    }
}
