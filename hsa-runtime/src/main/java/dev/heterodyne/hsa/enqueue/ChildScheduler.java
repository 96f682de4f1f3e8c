package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a kernel and all that it enqueues, each as an AQL packet. It takes one parent at a time, and keeps its queues
 * and memory for the next.
 */
public final class ChildScheduler implements AutoCloseable {
    /** The device queues that one parent can name. */
    public static final int MAX_QUEUES = 256;

    /** The events that one parent and its descendants can have at once. */
    public static final int MAX_EVENTS = 1 << 16;

    public static final int USUAL_QUEUE_BYTES = 16 << 20;
    public static final int MAX_QUEUE_BYTES = 64 << 20;

    /** Hears how a parent fares, on the agent's threads. */
    public interface Listener {
        /** The parent itself has ended, and no child has started. */
        default void parentEnded() {}

        /** Nothing is left to run, and the scheduler is free for the next parent. The cause is null for success. */
        void completed(@Nullable String failure);
    }

    private final Agent agent;
    private final AddressSpace memory;
    private final Region shared;
    private final int threads;

    /** The lane whose packet has just ended is on top, since its thread is awake. */
    private final Deque<Lane> idle = new ArrayDeque<>();

    private long requestBytes;
    private int kernargBytes;
    private @Nullable Family family;
    private long printfBuffer;

    /** The weights of the lanes that are running. */
    private int load;

    public ChildScheduler(Agent agent, AddressSpace memory) throws OutOfGuestMemoryException {
        this.agent = agent;
        this.memory = memory;
        threads = agent.hostThreads();
        shared = memory.allocate(Family.SHARED_BYTES, Long.BYTES);
    }

    /** Starts a parent, once the one before has completed. */
    public synchronized void start(Parent parent, Listener listener) throws OutOfGuestMemoryException {
        if (load != 0 || parent.queueBytes().size() > MAX_QUEUES) {
            throw new IllegalStateException("the scheduler is busy, or was given too many queues");
        }
        long queued = 0;
        for (int bytes : parent.queueBytes()) {
            queued += bytes;
        }
        if (queued > requestBytes || parent.blocks().largestKernarg() > kernargBytes) {
            closeLanes();
            requestBytes = Math.max(requestBytes, queued);
            kernargBytes = Math.max(kernargBytes, parent.blocks().largestKernarg());
        }
        Lane lane = takeLane();
        family = new Family(parent, listener, agent.info(), memory, shared.base());
        printfBuffer = Words.getLong(parent.packet().kernargAddress() + KernelSignature.PRINTF_BUFFER_AT);
        occupy(lane, null, threads);
        lane.submit(parent.packet(), shared.base());
    }

    /** Fails the parent and starts no more children, which may be too short for an interrupt of the agent to hit. */
    public synchronized void stop() {
        if (family != null) {
            family.abandon(family.nameOf(null) + " was interrupted");
        }
    }

    /** A lane's packet has run to its end or, given a cause, failed. */
    void ended(Lane lane, @Nullable String cause) {
        Family completed = advance(lane, cause);
        if (completed != null) {
            completed.listener().completed(completed.outcome());
        }
    }

    /** Returns the family if nothing of it is left to run. */
    private synchronized @Nullable Family advance(Lane lane, @Nullable String cause) {
        Family current = Objects.requireNonNull(family);
        load -= lane.weight;
        idle.push(lane);
        try {
            retire(current, lane, cause);
            while (load < threads && current.hasReadyKernel()) {
                startChild(current, takeLane());
            }
        } catch (OutOfGuestMemoryException | OutOfMemoryError e) {
            current.abandon(current.nameOf(null) + " cannot run its children: " + e.getMessage());
        } catch (RuntimeException e) {
            // Whoever waits for the parent must hear, or the host would hang.
            current.abandon("internal error: " + e);
        }
        if (load != 0) {
            return null;
        }
        family = null;
        return current;
    }

    private static void retire(Family current, Lane lane, @Nullable String cause) {
        Child child = lane.child;
        lane.child = null;
        if (child == null) {
            current.listener().parentEnded();
        } else {
            child.ranNanos = System.nanoTime() - child.startedAt;
            Objects.requireNonNull(child.request.block()).noteRun(child.ranNanos);
        }
        if (cause == null) {
            current.ended(child, lane.outbox);
        } else {
            current.abandon(child == null ? cause : current.nameOf(child) + " failed: " + cause);
        }
    }

    /** A child leaves room for another beside it only if it has few work-groups and is not expected to be quick. */
    private void startChild(Family current, Lane lane) {
        Child child = current.take();
        Block block = Objects.requireNonNull(child.request.block());
        Words.putLong(lane.kernargAddress() + KernelSignature.PRINTF_BUFFER_AT, printfBuffer);
        if (current.lineage != null) {
            current.lineage.starting(child, lane.kernargAddress());
        }
        lane.submit(child.request.prepare(block, lane.kernargAddress(), current.hostAccess()), shared.base());
        occupy(lane, child, block.isQuick() ? threads : child.request.groups(threads));
    }

    private void occupy(Lane lane, @Nullable Child child, int weight) {
        lane.child = child;
        lane.weight = weight;
        load += weight;
    }

    private Lane takeLane() throws OutOfGuestMemoryException {
        return idle.isEmpty() ? new Lane(this, agent, memory, requestBytes, kernargBytes) : idle.pop();
    }

    private void closeLanes() {
        while (!idle.isEmpty()) {
            idle.pop().close();
        }
    }

    /** For when no parent is running. */
    @Override
    public synchronized void close() {
        closeLanes();
        memory.release(shared);
    }
}
