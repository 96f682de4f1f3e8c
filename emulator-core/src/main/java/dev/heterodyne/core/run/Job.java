package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.launch.GroupAbort;
import dev.heterodyne.core.launch.GroupExecutor;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.PreparedKernel;
import dev.heterodyne.core.launch.Tool;
import dev.heterodyne.core.launch.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A launch under way: the work-groups that are left, the workers that are at them, and how it ended. */
final class Job {
    /** Each claim takes this fraction of a thread's fair share of what is left, so claims shrink towards the end. */
    private static final int CLAIMS_PER_SHARE = 2;

    private final String kernel;
    private final @Nullable Relay relay;
    private final @Nullable Runnable relief;
    private final Launch launch;
    private final GroupExecutor executor;
    private long groups;
    private final AtomicLong nextGroup = new AtomicLong();

    /** Guarded by the pool's lock. */
    final List<Worker> workers = new ArrayList<>();

    /** Opens when the last worker has left. */
    final CountDownLatch ended = new CountDownLatch(1);

    private volatile boolean stopping;
    private @Nullable Throwable failure;
    private @Nullable Throwable stopBetweenGroups;

    Job(PreparedKernel prepared, Launch launch, GroupExecutor executor, WorkerPool pool) {
        kernel = prepared.function().name();
        Tool.Watcher watcher = prepared.watcher();
        relay = watcher == null ? null : new Relay(watcher, () -> pool.addWorker(this));
        relief = watcher == null && prepared.takesTurns() ? () -> pool.relieve(this) : null;
        this.launch = launch;
        this.executor = executor;
        groups = launch.groups();
    }

    boolean comesFrom(Object origin) {
        return launch.origin == origin;
    }

    /** Leaves out the groups before one flat id, and those from another on. */
    Job only(long first, long end) {
        nextGroup.set(first);
        groups = end;
        return this;
    }

    long unclaimedGroups() {
        return stopping ? 0 : groups - nextGroup.get();
    }

    /** Runs groups until none is left to claim. Returns false if this worker could not go on. */
    boolean work(Worker worker, int threads) {
        try {
            worker.begin(launch);
            worker.relief = relief;
            worker.observation = relay == null ? null : relay.join(worker);
            while (true) {
                long first = nextGroup.get();
                if (first == groups) {
                    return true;
                }
                long count = relay != null || relief != null
                        ? 1
                        : Math.max(1, (groups - first) / ((long) threads * CLAIMS_PER_SHARE));
                if (nextGroup.compareAndSet(first, first + count)) {
                    if (!runGroups(worker, first, count)) {
                        return false;
                    }
                }
            }
        } catch (RuntimeException | Error thrown) {
            fail(thrown);
            return false;
        } finally {
            if (worker.observation != null) {
                worker.observation.end(!hasFailed());
            }
            worker.end();
            if (relay != null) {
                relay.leave();
            }
        }
    }

    private boolean runGroups(Worker worker, long first, long count) {
        worker.moveTo(first);
        for (long i = 0; i < count; i++) {
            if (worker.stop) {
                noteStop(worker.stopped(Location.UNKNOWN));
                return false;
            }
            executor.run(worker);
            worker.advance();
        }
        return true;
    }

    /** A stop between groups has no line to name, so it gives way to any other failure. */
    private synchronized void noteStop(GroupAbort stop) {
        if (failure == null) {
            failure = stop;
            stopBetweenGroups = stop;
        }
    }

    /** The first failure is the cause. The others are workers that were stopped because of it. */
    private synchronized void fail(Throwable thrown) {
        if (failure == null || failure == stopBetweenGroups) {
            failure = thrown;
        }
    }

    private synchronized boolean hasFailed() {
        return failure != null;
    }

    /** The caller holds the pool's lock. */
    void stop() {
        stopping = true;
        for (Worker worker : workers) {
            worker.stop = true;
        }
    }

    /** Where a launch that was asked to stop has got to; null if it ran to its end first. */
    synchronized @Nullable String whereabouts(boolean ended) {
        if (failure != null) {
            return "kernel " + kernel + " " + failure.getMessage();
        }
        return ended ? null : "kernel " + kernel + " is running and has not yet stopped";
    }

    /** Throws on the launching thread whatever ended the launch early. */
    synchronized void rethrow() throws KernelAbort {
        if (failure instanceof GroupAbort) {
            throw new KernelAbort(kernel, String.valueOf(failure.getMessage()));
        }
        if (failure instanceof OutOfMemoryError) {
            throw new KernelAbort(kernel, "ran out of host memory: " + failure.getMessage());
        }
        if (failure != null) {
            throw new IllegalStateException("the emulator failed in kernel " + kernel + ": " + failure, failure);
        }
    }
}
