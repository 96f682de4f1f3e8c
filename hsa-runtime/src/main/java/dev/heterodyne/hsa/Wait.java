package dev.heterodyne.hsa;

import java.util.concurrent.locks.LockSupport;

/** One thread's wait for a condition on some signals: it tests the condition, pauses, and tests again. */
final class Wait implements AutoCloseable {
    /** About what sleeping and waking cost. Spinning longer would take a core from the kernel being waited for. */
    private static final long SPIN_NANOS = 30_000;

    private final WatchedSignal[] signals;
    private final long start = System.nanoTime();
    private boolean watching;
    private boolean interrupted;

    Wait(WatchedSignal... signals) {
        this.signals = signals;
    }

    /** Returns when one of the signals may have changed. */
    void pause() {
        pause(Long.MAX_VALUE);
    }

    /** The same, but only until the wait has lasted so long. Returns false once it has. */
    boolean pause(long nanos) {
        long left = nanos - (System.nanoTime() - start);
        if (left <= 0) {
            return false;
        } else if (watching) {
            LockSupport.parkNanos(this, left);
            // An interrupt belongs to the host program, so it is kept for the end of the wait.
            interrupted |= Thread.interrupted();
        } else if (System.nanoTime() - start < SPIN_NANOS) {
            Thread.onSpinWait();
        } else {
            // The caller tests once more before the first park, so no change is missed.
            for (WatchedSignal signal : signals) {
                signal.addWatcher(Thread.currentThread());
            }
            watching = true;
        }
        return true;
    }

    @Override
    public void close() {
        if (watching) {
            for (WatchedSignal signal : signals) {
                signal.removeWatcher(Thread.currentThread());
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
