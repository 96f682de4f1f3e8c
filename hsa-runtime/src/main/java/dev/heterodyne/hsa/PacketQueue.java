package dev.heterodyne.hsa;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A ring of AQL packets and the thread that processes them, one at a time and in order.
 *
 * <p>A packet that fails stops the queue for good. As in HSA, neither its completion signal nor those of later packets
 * change: the owner hears of the failure through {@code onError}, and whatever is submitted afterwards is dropped.
 */
public final class PacketQueue implements AqlQueue {
    /** What an agent does for a kernel dispatch packet. */
    public interface Handler {
        /** Runs the kernel to its end, on the queue's thread. */
        void dispatch(KernelDispatch dispatch) throws DispatchException;
    }

    /** Kernels are translated and run on this stack. Only the pages that are touched cost memory. */
    static final long STACK_BYTES = 256L << 20;

    private final Handler handler;
    private final Consumer<String> onError;
    private final Packet[] slots;
    private final AtomicLong writeIndex = new AtomicLong();
    private final WatchedSignal readIndex = new WatchedSignal(Signals.NO_HANDLE, 0);
    private final WatchedSignal doorbell = new WatchedSignal(Signals.NO_HANDLE, -1);
    private final WatchedSignal running = new WatchedSignal(Signals.NO_HANDLE, 1);

    /**
     * Starts a queue.
     *
     * @param packets the size of the ring, a power of two
     */
    public PacketQueue(int packets, Handler handler, Consumer<String> onError) {
        if (packets <= 0 || Integer.bitCount(packets) != 1) {
            throw new IllegalArgumentException("a queue's size must be a power of two, not " + packets);
        }
        this.handler = handler;
        this.onError = onError;
        MemorySegment ring = Arena.ofAuto().allocate((long) packets * Packet.BYTES, Packet.BYTES);
        slots = new Packet[packets];
        for (int i = 0; i < packets; i++) {
            slots[i] = new Packet(ring.asSlice((long) i * Packet.BYTES, Packet.BYTES));
            slots[i].invalidate();
        }
        var processor = new Thread(null, new Processor(), "heterodyne-queue", STACK_BYTES);
        processor.setDaemon(true);
        processor.start();
    }

    @Override
    public void submit(KernelDispatch dispatch, Signal completion) {
        long index = writeIndex.getAndIncrement();
        if (awaitFree(index)) {
            slot(index).writeDispatch(dispatch);
            publish(index, Packet.KERNEL_DISPATCH, completion);
        }
    }

    /** Holds back later packets until each of at most five signals has been seen at zero. */
    public void submitBarrierAnd(List<Signal> dependencies, Signal completion) {
        submitBarrier(Packet.BARRIER_AND, dependencies, completion);
    }

    /** Holds back later packets until one of at most five signals has been seen at zero. */
    public void submitBarrierOr(List<Signal> dependencies, Signal completion) {
        submitBarrier(Packet.BARRIER_OR, dependencies, completion);
    }

    /** Takes no more packets. One that is running runs on, and this does not wait for it. */
    @Override
    public void close() {
        running.store(0);
    }

    private void submitBarrier(int type, List<Signal> dependencies, Signal completion) {
        if (dependencies.size() > Packet.DEPENDENCIES) {
            throw new IllegalArgumentException("a barrier packet holds five signals, not " + dependencies.size());
        }
        long index = writeIndex.getAndIncrement();
        if (awaitFree(index)) {
            slot(index).writeDependencies(dependencies);
            publish(index, type, completion);
        }
    }

    private void publish(long index, int type, Signal completion) {
        slot(index).publish(type, completion);
        doorbell.store(index);
    }

    private boolean awaitFree(long index) {
        if (index < readIndex.load() + slots.length) {
            return isRunning();
        }
        try (var wait = new Wait(readIndex, running)) {
            while (isRunning() && index >= readIndex.load() + slots.length) {
                wait.pause();
            }
        }
        return isRunning();
    }

    private Packet slot(long index) {
        return slots[(int) (index & (slots.length - 1))];
    }

    private boolean isRunning() {
        return running.load() != 0;
    }

    private final class Processor implements Runnable {
        @Override
        public void run() {
            try {
                for (long index = 0; awaitPublished(slot(index)); index++) {
                    process(slot(index));
                }
            } catch (DispatchException e) {
                fail(String.valueOf(e.getMessage()));
            } catch (RuntimeException | Error e) {
                // Whoever waits for the packet must hear, or the host would hang.
                fail("internal error: " + e);
            }
        }

        private boolean awaitPublished(Packet packet) {
            if (packet.type() != Packet.INVALID) {
                return isRunning();
            }
            try (var wait = new Wait(doorbell, running)) {
                while (isRunning() && packet.type() == Packet.INVALID) {
                    wait.pause();
                }
            }
            return isRunning();
        }

        private void process(Packet packet) throws DispatchException {
            int type = packet.type();
            WatchedSignal completion = Signals.namedByPacket(packet.completion());
            if (type == Packet.KERNEL_DISPATCH) {
                KernelDispatch dispatch = packet.readDispatch();
                consume(packet);
                handler.dispatch(requireWellFormed(dispatch));
            } else if (type == Packet.BARRIER_AND || type == Packet.BARRIER_OR) {
                long[] handles = packet.readDependencies();
                consume(packet);
                if (!Barrier.await(handles, type == Packet.BARRIER_AND, running)) {
                    return;
                }
            } else {
                throw new DispatchException("the agent takes no packets of type " + type);
            }
            if (completion != null) {
                completion.add(-1);
            }
        }

        /** Frees the slot before the work starts, so that a completion action can submit to a ring that was full. */
        private void consume(Packet packet) {
            packet.invalidate();
            readIndex.add(1);
        }

        private void fail(String cause) {
            close();
            onError.accept(cause);
        }
    }

    static KernelDispatch requireWellFormed(KernelDispatch dispatch) throws DispatchException {
        if (dispatch.dimensions() == 0) {
            throw new DispatchException(
                    DispatchException.Kind.GRID, "a kernel dispatch packet must have 1 to 3 dimensions");
        }
        if (dispatch.groupX() == 0 || dispatch.groupY() == 0 || dispatch.groupZ() == 0) {
            throw new DispatchException(
                    DispatchException.Kind.GRID, "a kernel dispatch packet has a work-group size of 0");
        }
        return dispatch;
    }
}
