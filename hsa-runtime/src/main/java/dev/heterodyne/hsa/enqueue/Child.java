package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.hsa.Moment;
import org.jspecify.annotations.Nullable;

/** A kernel or a marker that a kernel has enqueued, from then until it and its descendants are complete. */
final class Child {
    final Request request;

    /** The nearest ancestor that has an event. Nobody can wait for the others, so a long chain keeps none of them. */
    final @Nullable Child owner;

    /** The events of its wait list that are still pending. */
    int pendingEvents;

    /** Itself until it has run, and those that it is the owner of. */
    int unfinished = 1;

    // Only a lineage uses these. Until the child starts, its moment is what it follows.
    Moment moment = Moment.START;
    long enqueuer;

    boolean failed;
    long startedAt;
    long ranNanos;

    Child(Request request, @Nullable Child owner) {
        this.request = request;
        this.owner = owner;
        if (owner != null) {
            owner.unfinished++;
        }
    }

    /** The owner of what this enqueues. */
    @Nullable
    Child ownerOfChildren() {
        return request.event() != 0 ? this : owner;
    }
}
