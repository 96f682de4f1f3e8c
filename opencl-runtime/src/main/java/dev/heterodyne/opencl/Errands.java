package dev.heterodyne.opencl;

import org.jspecify.annotations.Nullable;

/** Work that only a thread of the guest can do. That thread shows that one errand is done by asking for the next. */
final class Errands<T> {
    private @Nullable T waiting;
    private @Nullable Thread runner;
    private long given;
    private long taken;
    private long done;

    /** Returns when it has been done. */
    synchronized void handOver(T errand) {
        while (waiting != null) {
            Monitors.await(this, Monitors.FOREVER);
        }
        waiting = errand;
        long number = ++given;
        notifyAll();
        while (done < number) {
            Monitors.await(this, Monitors.FOREVER);
        }
    }

    synchronized T next() {
        runner = Thread.currentThread();
        done = taken;
        notifyAll();
        while (waiting == null) {
            Monitors.await(this, Monitors.FOREVER);
        }
        T errand = waiting;
        waiting = null;
        taken++;
        notifyAll();
        return errand;
    }

    synchronized boolean isRunByCurrentThread() {
        return Thread.currentThread().equals(runner);
    }
}
