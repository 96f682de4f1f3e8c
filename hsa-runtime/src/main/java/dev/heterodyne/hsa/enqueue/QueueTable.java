package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.hsa.AgentInfo;
import java.util.List;

/** The agent's limits and the room in each device queue, as kernels see them: {@code Queues} in enqueue.cl. */
final class QueueTable {
    private static final int MAX_GROUP_SIZE_AT = 0;
    private static final int LOCAL_BYTES_AT = 4;
    private static final int COMPUTE_UNITS_AT = 8;
    private static final int UNIFORM_GROUPS_AT = 12;
    private static final int DEFAULT_QUEUE_AT = 16;
    private static final int COUNT_AT = 20;
    private static final int ROOM_AT = 24;

    static final int BYTES = ROOM_AT + ChildScheduler.MAX_QUEUES * Long.BYTES;

    private final long base;
    private final List<Integer> sizes;

    /** Our own account, which bounds the host's memory whatever a kernel does to the shared one. */
    private final long[] used;

    /** Fills the table in. */
    QueueTable(long base, AgentInfo agent, Parent parent) {
        this.base = base;
        sizes = parent.queueBytes();
        used = new long[sizes.size()];
        Words.putInt(base + MAX_GROUP_SIZE_AT, agent.maxGroupSize());
        Words.putInt(base + LOCAL_BYTES_AT, agent.groupMemoryBytes());
        Words.putInt(base + COMPUTE_UNITS_AT, agent.computeUnits());
        Words.putInt(base + UNIFORM_GROUPS_AT, parent.uniformGroups() ? 1 : 0);
        Words.putInt(base + DEFAULT_QUEUE_AT, parent.hasDefaultQueue() ? 1 : 0);
        Words.putInt(base + COUNT_AT, used.length);
        for (int i = 0; i < used.length; i++) {
            Words.putLong(roomOf(i), sizes.get(i));
        }
    }

    /** Counts a request that a kernel has made room for. False if there is no such queue, or it had no such room. */
    boolean admit(Request request) {
        int queue = request.queue();
        if (queue < 0 || queue >= used.length) {
            return false;
        }
        used[queue] += request.bytes();
        return used[queue] <= sizes.get(queue);
    }

    boolean isCrowded(Request request) {
        return 2 * used[request.queue()] > sizes.get(request.queue());
    }

    void remove(Request request) {
        used[request.queue()] -= request.bytes();
        Words.addLong(roomOf(request.queue()), request.bytes());
    }

    private long roomOf(int queue) {
        return base + ROOM_AT + (long) queue * Long.BYTES;
    }
}
