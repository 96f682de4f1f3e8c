package dev.heterodyne.core.run;

import dev.heterodyne.core.launch.Tool;
import dev.heterodyne.core.launch.Worker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets the workers of a watched launch run one at a time, in an order that is the same in every run. Only the one that
 * is running touches this.
 */
final class Relay implements Runnable {
    private static final int MOST_WORKERS = 64;

    private final Tool.Watcher watcher;
    private final BooleanSupplier addWorker;
    private final Deque<Semaphore> waiting = new ArrayDeque<>(0);
    private Tool.@Nullable Observation first;

    /** The supplier starts one more worker on a thread of its own, unless no group is left for it. */
    Relay(Tool.Watcher watcher, BooleanSupplier addWorker) {
        this.watcher = watcher;
        this.addWorker = addWorker;
    }

    Tool.Observation join(Worker worker) {
        if (first != null) {
            return first.beside(worker);
        }
        first = watcher.begin(worker, this);
        return first;
    }

    /** Gives way to a group that has not started or else to the one that has waited longest. */
    @Override
    public void run() {
        Semaphore turn = new Semaphore(0);
        waiting.add(turn);
        if (waiting.size() == MOST_WORKERS || !addWorker.getAsBoolean()) {
            leave();
        }
        turn.acquireUninterruptibly();
    }

    void leave() {
        Semaphore next = waiting.poll();
        if (next != null) {
            next.release();
        }
    }
}
