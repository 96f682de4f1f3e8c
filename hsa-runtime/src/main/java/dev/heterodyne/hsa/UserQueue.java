package dev.heterodyne.hsa;

import dev.heterodyne.memory.Region;
import java.time.Duration;
import java.util.function.Consumer;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * The packet processor of a queue that a program fills and rings by itself. It takes packets one at a time and in
 * order. The program may write anything into the record and the ring, so nothing is read from the record.
 */
public final class UserQueue {
    public static final int PACKET_BYTES = Packet.BYTES;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long STOP_MILLIS = 10;

    private final long record;
    private final Region ring;
    private final WatchedSignal doorbell;
    private final @Nullable Finalizer agent;
    private final Consumer<DispatchException> onError;
    private final WatchedSignal running = new WatchedSignal(Signals.NO_HANDLE, 1);
    private final Thread processor = new Thread(null, this::process, "heterodyne-hsa-queue", PacketQueue.STACK_BYTES);
    private volatile @Nullable PacketOrigin current;

    /**
     * Starts a processor.
     *
     * @param agent null if the queue takes only barrier packets
     * @param onError hears why a packet failed, after which the queue takes no more
     */
    public UserQueue(
            long record, Region ring, Signal doorbell, @Nullable Finalizer agent, Consumer<DispatchException> onError) {
        this.record = record;
        this.ring = ring;
        this.doorbell = (WatchedSignal) doorbell;
        this.agent = agent;
        this.onError = onError;
        processor.setDaemon(true);
        processor.start();
    }

    /** Marks every slot of a ring as free. */
    public static void invalidate(Region ring) {
        for (long at = 0; at < ring.size(); at += Packet.BYTES) {
            UNSAFE.putShort(ring.base() + at, (short) Packet.INVALID);
        }
    }

    /** Aborts what is running, and returns once the processor has let go of the queue's memory. */
    public void stop() {
        running.store(0);
        try {
            do {
                PacketOrigin dispatch = current;
                if (dispatch != null && agent != null) {
                    agent.cancel(dispatch);
                }
            } while (!processor.join(Duration.ofMillis(STOP_MILLIS)));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void process() {
        try {
            for (long index = 0; ; index++) {
                var packet = new Packet(ring.segment().asSlice(index * Packet.BYTES & (ring.size() - 1), Packet.BYTES));
                if (!awaitPublished(packet, index) || !perform(packet, index)) {
                    return;
                }
            }
        } catch (DispatchException e) {
            fail(e);
        } catch (RuntimeException | Error e) {
            fail(new DispatchException("internal error: " + e));
        }
    }

    private void fail(DispatchException cause) {
        if (running.apply(Signal.Update.EXCHANGE, 0, 0) != 0) {
            onError.accept(cause);
        }
    }

    /**
     * Programs clear a slot before they fill it, and some write the header first. So a slot is looked at only once the
     * doorbell has been as high as its index, and a cleared one counts only if the doorbell names it.
     */
    private boolean awaitPublished(Packet packet, long index) {
        try (var wait = new Wait(doorbell, running)) {
            while (running.load() != 0) {
                boolean named = doorbell.load() == index;
                int type = doorbell.greatest() >= index ? packet.type() : Packet.INVALID;
                if (type != Packet.INVALID && (type != Packet.VENDOR_SPECIFIC || named)) {
                    return true;
                }
                wait.pause();
            }
        }
        return false;
    }

    private boolean perform(Packet packet, long index) throws DispatchException {
        int type = packet.type();
        long handle = packet.completion();
        WatchedSignal completion = Signals.namedByPacket(handle);
        if (type == Packet.KERNEL_DISPATCH && agent != null) {
            KernelDispatch dispatch = packet.readUsersDispatch();
            consume(packet, index);
            var origin = new PacketOrigin(index, handle);
            current = origin;
            // An empty grid is no error, whatever size its groups have.
            if (dispatch.dimensions() == 0
                    || (dispatch.gridX() != 0 && dispatch.gridY() != 0 && dispatch.gridZ() != 0)) {
                agent.dispatch(PacketQueue.requireWellFormed(dispatch), origin);
            }
        } else if (type == Packet.BARRIER_AND || type == Packet.BARRIER_OR) {
            long[] handles = packet.readDependencies();
            consume(packet, index);
            if (!Barrier.await(handles, type == Packet.BARRIER_AND, running)) {
                return false;
            }
        } else {
            throw new DispatchException(
                    DispatchException.Kind.FORMAT,
                    "packet " + index + " is of type " + type + ", which this agent does not take");
        }
        if (completion != null) {
            completion.add(-1);
        }
        return true;
    }

    private void consume(Packet packet, long index) {
        packet.release();
        UNSAFE.putLongVolatile(null, record + QueueRecord.READ_INDEX_AT, index + 1);
    }
}
