package dev.heterodyne.opencl;

import dev.heterodyne.hsa.Moment;
import dev.heterodyne.hsa.profile.CommandClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The execution status of a command or of a user event, and everything that waits for it. */
class Progress {
    static final int COMPLETE = 0;
    static final int RUNNING = 1;
    static final int SUBMITTED = 2;
    static final int QUEUED = 3;

    /** Going to sleep and being woken takes about this long, so a shorter wait is better spent awake. */
    private static final long SPIN_NANOSECONDS = 50_000;

    /** Null unless time is modelled. Commands are made where no platform is at hand, and a process has one platform. */
    private static volatile @Nullable CommandClock clock;

    private record Dependent(Command command, boolean sharesFailure) {}

    /** Its place in the order of commands. Only tracing sets this, before the command starts or the event is set. */
    Moment moment = Moment.START;

    /** When it ended in modelled time. This is set before its last status. */
    long endsAt;

    private volatile int status;
    private final List<Dependent> dependents = new ArrayList<>(1);
    private @Nullable List<EventCallback> callbacks;
    private boolean hasSleepers;

    Progress(int status) {
        this.status = status;
    }

    static void useClock(@Nullable CommandClock modelled) {
        clock = modelled;
    }

    static @Nullable CommandClock clock() {
        return clock;
    }

    /** Whether anything wants to know all that each command comes after. */
    static boolean isOrderKept() {
        return clock != null || Tracing.current() != null;
    }

    /** One of the four constants, or a negative error code. */
    final int status() {
        return status;
    }

    final boolean isFinished() {
        return status <= COMPLETE;
    }

    /** Holds the command back until this has finished. */
    final synchronized void addDependent(Command command, boolean sharesFailure) {
        if (!isFinished()) {
            command.addPrerequisite();
            dependents.add(new Dependent(command, sharesFailure));
        } else if (sharesFailure && status < 0) {
            command.doom();
        }
    }

    final synchronized void addCallback(EventCallback callback) {
        if (!callback.postIfDue(status)) {
            if (callbacks == null) {
                callbacks = new ArrayList<>();
            }
            callbacks.add(callback);
        }
    }

    final synchronized void advanceTo(int next) {
        status = next;
        if (callbacks != null) {
            List<EventCallback> later = new ArrayList<>();
            for (EventCallback callback : callbacks) {
                if (!callback.postIfDue(next)) {
                    later.add(callback);
                }
            }
            callbacks = later;
        }
    }

    /** Sets the last status, unless one is set, and adds the commands that can now start to {@code ready}. */
    final synchronized boolean finish(int last, Queue<Command> ready) {
        if (isFinished()) {
            return false;
        }
        advanceTo(last);
        for (Dependent dependent : dependents) {
            if (last < 0 && dependent.sharesFailure()) {
                dependent.command().doom();
            }
            dependent.command().meetPrerequisite(ready);
        }
        dependents.clear();
        if (hasSleepers) {
            notifyAll();
        }
        return true;
    }

    /** Waits for the last status, and says whether it is success. */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the yield.
    final boolean await() {
        if (!isFinished()) {
            long start = System.nanoTime();
            while (!isFinished() && System.nanoTime() - start < SPIN_NANOSECONDS) {
                // A worker that has just been woken may be queued for this core.
                Thread.yield();
            }
        }
        // Also when it has just finished: the lock is free only once the callbacks have been posted.
        sleepUntilFinished();
        showHost();
        return status == COMPLETE;
    }

    /** Called where the host learns the status. */
    final void showHost() {
        if (isOrderKept() && isFinished()) {
            showHost(List.of(this));
        }
    }

    static void showHost(List<? extends Progress> ended) {
        Tracing tracing = Tracing.current();
        if (tracing != null) {
            tracing.seen(ended);
        }
        CommandClock modelled = clock;
        for (int i = 0; modelled != null && i < ended.size(); i++) {
            modelled.hostSaw(ended.get(i).endsAt);
        }
    }

    /** Makes this come after all that the host has done or seen. */
    final void followHost() {
        Tracing tracing = Tracing.current();
        CommandClock modelled = clock;
        moment = tracing == null ? moment : tracing.host();
        endsAt = modelled == null ? 0 : modelled.hostTime();
    }

    private synchronized void sleepUntilFinished() {
        while (!isFinished()) {
            hasSleepers = true;
            Monitors.await(this, Monitors.FOREVER);
        }
    }
}
