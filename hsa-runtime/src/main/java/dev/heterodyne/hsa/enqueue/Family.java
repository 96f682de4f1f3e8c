package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.HostAccess;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The descendants of one kernel that the host launched, and which of them may run. A child becomes known when the
 * kernel that enqueued it has ended, which satisfies all three flags. Not thread-safe.
 */
final class Family {
    /** The size of the memory that all its kernels share. */
    static final int SHARED_BYTES = QueueTable.BYTES + EventTable.BYTES;

    /** The status of a failed command's event: CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST. */
    private static final int FAILED = -14;

    final @Nullable Lineage lineage;
    private final Parent parent;
    private final ChildScheduler.Listener listener;
    private final int maxGroupSize;
    private final QueueTable queues;
    private final EventTable events;
    private final Deque<Child> ready = new ArrayDeque<>();
    private final Map<Integer, List<Child>> waiting = new LinkedHashMap<>();
    private int openEvents;
    private boolean abandoned;
    private @Nullable String failure;

    Family(Parent parent, ChildScheduler.Listener listener, AgentInfo agent, AddressSpace memory, long shared) {
        this.parent = parent;
        lineage = parent.lineage();
        this.listener = listener;
        maxGroupSize = agent.maxGroupSize();
        queues = new QueueTable(shared, agent, parent);
        events = new EventTable(memory, hostAccess(), shared + QueueTable.BYTES);
    }

    HostAccess hostAccess() {
        return parent.packet().hostAccess().ofChildren();
    }

    ChildScheduler.Listener listener() {
        return listener;
    }

    /** Whether a kernel is ready. Markers, and children whose wait lists failed, are seen to on the way. */
    boolean hasReadyKernel() {
        while (!abandoned && !ready.isEmpty()) {
            if (!ready.element().failed && ready.element().request.hasWork()) {
                return true;
            }
            finish(take());
        }
        return false;
    }

    /** Takes the first ready child out of its queue. */
    Child take() {
        Child child = ready.remove();
        queues.remove(child.request);
        child.startedAt = System.nanoTime();
        return child;
    }

    /** Takes in what a kernel has left: a child, or else the parent. */
    void ended(@Nullable Child child, Outbox outbox) {
        if (lineage != null) {
            lineage.ended(child);
        }
        List<Request> requests = outbox.requests(parent.blocks(), maxGroupSize);
        if (requests == null || !noteSetEvents(outbox.lastSet()) || !admit(requests, child)) {
            abandon(nameOf(child) + " left a device queue damaged, by a write through a wild pointer");
        } else if (child != null) {
            finish(child);
        }
    }

    /** Starts nothing more. */
    void abandon(String cause) {
        fail(cause);
        abandoned = true;
    }

    /** Why the parent has failed, or null. For when nothing is running or ready. */
    @Nullable
    String outcome() {
        if (failure != null || waiting.isEmpty()) {
            return failure;
        }
        for (Map.Entry<Integer, List<Child>> entry : waiting.entrySet()) {
            if (events.isUnsetUserEvent(entry.getKey())) {
                return nameOf(entry.getValue().getFirst()) + " waits for the user event created at "
                        + parent.blocks().site(events.siteOf(entry.getKey())) + ", which no kernel is left to set";
            }
        }
        return nameOf(waiting.values().iterator().next().getFirst())
                + " waits for an event that cannot complete before it does, such as that of its own parent";
    }

    String nameOf(@Nullable Child child) {
        String kernel = "kernel " + parent.name();
        return child == null
                ? kernel
                : kernel + ": the " + (child.request.block() == null ? "marker" : "child") + " enqueued at "
                        + parent.blocks().site(child.request.site());
    }

    /** Each turn takes an entry out of the map, so a list that a kernel has bent into a ring ends too. */
    private boolean noteSetEvents(int last) {
        for (int event = last; event != 0; ) {
            int status = events.await(event);
            if (status > EventTable.COMPLETE || !waiting.containsKey(event)) {
                return false;
            }
            int before = events.setBefore(event);
            wake(event, status);
            event = before;
        }
        return true;
    }

    private boolean admit(List<Request> requests, @Nullable Child enqueuer) {
        Child owner = enqueuer == null ? null : enqueuer.ownerOfChildren();
        int earlier = ready.size();
        for (int i = 0; i < requests.size(); i++) {
            Request request = requests.get(i);
            boolean badEvent = request.event() != 0
                    && (!events.exists(request.event()) || ++openEvents > ChildScheduler.MAX_EVENTS);
            Child child = new Child(request, owner);
            if (badEvent || !queues.admit(request) || !awaitList(child)) {
                return false;
            }
            if (lineage != null) {
                lineage.enqueued(child, enqueuer);
            }
        }
        // Taking turns is fair, but fills the queue with a whole level of a tree. Newest first empties it again.
        if (earlier > 0 && !requests.isEmpty() && queues.isCrowded(requests.getFirst())) {
            for (int moved = earlier; moved < ready.size(); moved++) {
                ready.addFirst(ready.removeLast());
            }
        }
        return true;
    }

    private boolean awaitList(Child child) {
        child.pendingEvents = child.request.waits();
        if (child.pendingEvents == 0) {
            ready.add(child);
        }
        for (int i = 0; i < child.request.waits(); i++) {
            int event = child.request.awaited(i);
            if (!events.exists(event)) {
                return false;
            }
            int status = events.await(event);
            if (status > EventTable.COMPLETE) {
                waitersOf(event).add(child);
            } else {
                meet(child, event, status);
            }
        }
        return true;
    }

    private List<Child> waitersOf(int event) {
        List<Child> waiters = waiting.get(event);
        if (waiters == null) {
            waiters = new ArrayList<>(1);
            waiting.put(event, waiters);
        }
        return waiters;
    }

    private void wake(int event, int status) {
        List<Child> waiters = waiting.remove(event);
        for (int i = 0; waiters != null && i < waiters.size(); i++) {
            meet(waiters.get(i), event, status);
        }
    }

    private void meet(Child child, int event, int status) {
        events.drop(event);
        if (status < EventTable.COMPLETE && !child.failed) {
            child.failed = true;
            fail(nameOf(child) + " did not run: an event in its wait list has status " + status);
        }
        if (--child.pendingEvents == 0) {
            ready.add(child);
        }
    }

    /** Notes that a child has run or never will, and completes each ancestor that waited only for that. */
    private void finish(Child ended) {
        for (Child child = ended; child != null && --child.unfinished == 0; child = child.owner) {
            if (child.request.event() != 0) {
                completeEvent(child);
            }
            if (child.owner != null) {
                child.owner.failed |= child.failed;
            }
        }
    }

    private void completeEvent(Child child) {
        int event = child.request.event();
        int status = child.failed ? FAILED : EventTable.COMPLETE;
        if (!events.complete(event, status, child.ranNanos, System.nanoTime() - child.startedAt)) {
            fail(nameOf(child) + " has an event whose capture_event_profiling_info names no writable memory");
        }
        wake(event, status);
        events.drop(event);
        openEvents--;
    }

    private void fail(String cause) {
        if (failure == null) {
            failure = cause;
        }
    }
}
