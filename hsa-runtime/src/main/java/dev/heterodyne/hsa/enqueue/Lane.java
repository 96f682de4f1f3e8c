package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AqlQueue;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.Signal;
import dev.heterodyne.hsa.Signals;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An AQL queue with the memory that one running kernel needs. The queue's own thread submits the next packet when one
 * completes, so a run of children wakes nobody.
 */
final class Lane implements Runnable, Consumer<String> {
    private static final int RING_PACKETS = 2;
    private static final int ALIGNMENT = 128;

    final Outbox outbox;

    /** What is running, unless that is the parent; and how many of the agent's threads it is reckoned to take. */
    @Nullable
    Child child;

    int weight;

    private final ChildScheduler scheduler;
    private final Agent agent;
    private final AddressSpace memory;
    private final Region outboxMemory;
    private final Region kernarg;
    private final Signal completion;
    private AqlQueue ring;
    private @Nullable String failure;

    Lane(ChildScheduler scheduler, Agent agent, AddressSpace memory, long requestBytes, int kernargBytes)
            throws OutOfGuestMemoryException {
        this.scheduler = scheduler;
        this.agent = agent;
        this.memory = memory;
        outboxMemory = memory.allocate(Outbox.HEADER_BYTES + requestBytes, ALIGNMENT);
        try {
            kernarg = memory.allocateReadOnly(kernargBytes, ALIGNMENT);
        } catch (OutOfGuestMemoryException e) {
            memory.release(outboxMemory);
            throw e;
        }
        outbox = new Outbox(outboxMemory);
        completion = Signals.create(0);
        ring = agent.createQueue(RING_PACKETS, this);
    }

    long kernargAddress() {
        return kernarg.base();
    }

    /** Gives a kernel the two hidden arguments of device enqueue, and sends it off. */
    void submit(KernelDispatch packet, long shared) {
        outbox.empty();
        Words.putLong(packet.kernargAddress() + KernelSignature.DEVICE_QUEUES_AT, shared);
        Words.putLong(packet.kernargAddress() + KernelSignature.OUTBOX_AT, outboxMemory.base());
        completion.store(1);
        completion.whenZero(this);
        ring.submit(packet, completion);
    }

    /** The packet has failed, which stops the ring for good and leaves the signal to us. */
    @Override
    public void accept(String cause) {
        ring.close();
        ring = agent.createQueue(RING_PACKETS, this);
        failure = cause;
        completion.store(0);
    }

    /** The signal has reached zero. */
    @Override
    public void run() {
        String cause = failure;
        failure = null;
        scheduler.ended(this, cause);
    }

    void close() {
        ring.close();
        completion.close();
        memory.release(outboxMemory);
        memory.release(kernarg);
    }
}
