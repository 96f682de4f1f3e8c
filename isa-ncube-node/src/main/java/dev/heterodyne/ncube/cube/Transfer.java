package dev.heterodyne.ncube.cube;

import org.jspecify.annotations.Nullable;

/** A receive, or a send that can be waited for. The node knows it by the address of its receipt. */
final class Transfer {
    static final long NOT_DONE = Long.MAX_VALUE;

    final Call call;
    final int node;

    /** Null for a send. */
    final @Nullable Envelope wanted;

    /** Null for a receive that nothing has matched. */
    @Nullable
    Message message;

    /** Its place among its mailbox's receives. */
    long postedAs;

    /** Its place in the order in which transfers were done. */
    long doneAs = NOT_DONE;

    /** Whether the node now waits for it. */
    boolean isAwaited;

    Transfer(Call call, int node, @Nullable Envelope wanted) {
        this.call = call;
        this.node = node;
        this.wanted = wanted;
    }

    int receipt() {
        return call.words()[0];
    }

    int buffer() {
        return call.words()[1];
    }

    int room() {
        return call.words()[2];
    }
}
