package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.hsa.Moment;
import dev.heterodyne.hsa.Monitor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells a monitor what each descendant of one kernel is promised to come after, which is less than it does come after.
 * Events are not followed one by one: a child with a wait list counts as following all that has ended when it starts.
 */
public final class Lineage {
    private final Monitor monitor;
    private final Monitor.Dispatch root;
    private final List<Moment> ended = new ArrayList<>();

    public Lineage(Monitor monitor, Monitor.Dispatch root) {
        this.monitor = monitor;
        this.root = root;
    }

    /** What follows every kernel of the family that has ended. */
    public Moment end() {
        Moment all = Moment.join(ended);
        ended.clear();
        ended.add(all);
        return all;
    }

    /** A kernel has ended: a child, or else the parent. */
    void ended(@Nullable Child child) {
        ended.add(child == null ? root.moment() : child.moment);
    }

    void enqueued(Child child, @Nullable Child by) {
        Moment enqueuer = by == null ? root.moment() : by.moment;
        child.moment = child.request.awaitsKernel() ? enqueuer : enqueuer.before();
        child.enqueuer = monitor.writerOf(child.request.address);
    }

    void starting(Child child, long kernargAddress) {
        child.moment = monitor.timeline().after(child.request.waits() > 0 ? end() : child.moment);
        monitor.dispatching(
                kernargAddress,
                new Monitor.Dispatch(
                        child.moment, List.of(), root.sources(), child.enqueuer, child.request.awaitsGroup()));
    }
}
