package dev.heterodyne.core.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The thread that makes vector code and keeps calling on it until C2 has compiled it. It lives while it has work. */
final class Warmer implements Runnable {
    /** Enough calls to pass HotSpot's thresholds, as jvm.options scales them, in a few rounds. */
    private static final int KNOCKS_A_ROUND = 32;

    private static final long SHORTEST_PAUSE_NANOS = 200_000;

    /** A pause is this fraction of the time waited so far. */
    private static final int PAUSES_A_WAIT = 32;

    private static final long LONGEST_PAUSE_NANOS = 10_000_000;

    /** C2 does not tell when it has given up on a method. */
    private static final long LONGEST_WAIT_NANOS = 60_000_000_000L;

    private record Waiting(Variant variant, long since) {}

    private final Deque<Waiting> queue = new ArrayDeque<>();
    private boolean running;

    synchronized void add(Variant variant) {
        queue.addFirst(new Waiting(variant, System.nanoTime()));
        if (!running) {
            Thread thread = new Thread(this, "heterodyne-warmer");
            thread.setDaemon(true);
            thread.start();
            running = true;
        }
    }

    @Override
    public void run() {
        for (Waiting next = take(); next != null; next = take()) {
            if (!isDone(next)) {
                putBack(next);
            }
        }
    }

    private static boolean isDone(Waiting waiting) {
        try {
            for (int i = 0; i < KNOCKS_A_ROUND; i++) {
                if (waiting.variant().knock()) {
                    return true;
                }
            }
        } catch (RuntimeException | Error failure) {
            waiting.variant().abandon("making vector code failed: " + failure);
            return true;
        }
        boolean hopeless = System.nanoTime() - waiting.since() > LONGEST_WAIT_NANOS;
        if (hopeless) {
            waiting.variant().abandon("HotSpot did not compile its vector code");
        }
        return hopeless;
    }

    private synchronized @Nullable Waiting take() {
        running = !queue.isEmpty();
        return queue.poll();
    }

    private void putBack(Waiting waiting) {
        long newest = waiting.since();
        synchronized (this) {
            queue.addLast(waiting);
            for (Waiting other : queue) {
                newest = Math.max(newest, other.since());
            }
        }
        LockSupport.parkNanos(
                Math.clamp((System.nanoTime() - newest) / PAUSES_A_WAIT, SHORTEST_PAUSE_NANOS, LONGEST_PAUSE_NANOS));
    }
}
