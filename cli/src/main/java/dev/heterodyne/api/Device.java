package dev.heterodyne.api;

import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.AqlQueue;
import dev.heterodyne.hsa.Computer;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.Moment;
import dev.heterodyne.hsa.Monitor;
import dev.heterodyne.hsa.Signal;
import dev.heterodyne.hsa.Signals;
import dev.heterodyne.hsa.SourceLines;
import dev.heterodyne.hsa.enqueue.ChildScheduler;
import dev.heterodyne.hsa.enqueue.Lineage;
import dev.heterodyne.hsa.enqueue.Parent;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import dev.heterodyne.memory.Window;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The agent behind an emulator, with its queue and whatever the user has made on it. */
final class Device {
    /** That of OpenCL's largest type. */
    static final int ALIGNMENT = 128;

    private static final long STOP_RETRY_MILLIS = 50;

    private final Computer computer;
    private final Agent agent;
    private final @Nullable Duration timeout;
    private final Set<Buffer> buffers = ConcurrentHashMap.newKeySet();
    private final Set<Program> programs = ConcurrentHashMap.newKeySet();
    private @Nullable AqlQueue queue;
    private @Nullable ChildScheduler children;
    private volatile CompletableFuture<String> failure = new CompletableFuture<>();
    private Moment lastLaunch = Moment.START;
    private @Nullable Lineage lineage;
    private long allocatedBytes;
    private boolean closed;

    Device(Computer computer, @Nullable Duration timeout) {
        this.computer = computer;
        this.agent = computer.agents().getFirst();
        this.timeout = timeout;
        try {
            if (!agent.info().has(AgentInfo.Feature.SYSTEM_SVM)) {
                Window.open();
            }
        } catch (OutOfGuestMemoryException e) {
            throw new EmulatorException(e);
        }
    }

    Agent agent() {
        return agent;
    }

    @Nullable
    Monitor monitor() {
        return computer.monitor();
    }

    /** Tells any monitor of a launch, which follows all before it. */
    synchronized @Nullable Lineage announce(long kernargAddress, List<Monitor.View> views) {
        Monitor monitor = monitor();
        if (monitor != null) {
            Moment before = lineage == null ? lastLaunch : Moment.join(List.of(lastLaunch, lineage.end()));
            lastLaunch = monitor.timeline().after(before);
            var dispatch = new Monitor.Dispatch(lastLaunch, views, SourceLines.ofFiles(), 0, false);
            monitor.dispatching(kernargAddress, dispatch);
            lineage = new Lineage(monitor, dispatch);
        }
        return lineage;
    }

    synchronized Buffer allocate(long bytes) {
        AgentInfo info = agent.info();
        if (bytes < 1 || bytes > info.maxAllocationBytes()) {
            throw new EmulatorException(
                    "a buffer on this device holds 1 to " + info.maxAllocationBytes() + " bytes, not " + bytes);
        }
        if (bytes > info.globalMemoryBytes() - allocatedBytes) {
            throw new EmulatorException("the device's " + info.globalMemoryBytes() + " bytes of memory are used up");
        }
        var buffer = new Buffer(this, reserve(bytes));
        allocatedBytes += bytes;
        buffers.add(buffer);
        return buffer;
    }

    synchronized void free(Region region) {
        allocatedBytes -= region.size();
        Monitor monitor = monitor();
        if (monitor != null) {
            monitor.released(region.base(), region.size());
        }
        release(region);
    }

    /** Memory for the emulator's own use, which does not count against the device's. */
    synchronized Region reserve(long bytes) {
        requireOpen();
        try {
            return computer.memory().allocate(bytes, ALIGNMENT);
        } catch (OutOfGuestMemoryException e) {
            throw new EmulatorException(e);
        }
    }

    void release(Region region) {
        computer.memory().release(region);
    }

    synchronized void adopt(Program program) {
        requireOpen();
        programs.add(program);
    }

    boolean owns(Buffer buffer) {
        return buffers.contains(buffer);
    }

    boolean owns(Program program) {
        return programs.contains(program);
    }

    /** True the first time. It waits for a launch, which may be using the buffer. */
    synchronized boolean disown(Buffer buffer) {
        return buffers.remove(buffer);
    }

    synchronized boolean disown(Program program) {
        return programs.remove(program);
    }

    /** Runs one packet to its end, or stops it when the time is up or the caller is interrupted. */
    synchronized void run(KernelDispatch dispatch) {
        var outcome = new CompletableFuture<String>();
        failure = outcome;
        if (queue == null) {
            queue = agent.createQueue(2, cause -> failure.complete(cause));
        }
        try (Signal completion = Signals.create(1)) {
            completion.whenZero(() -> outcome.complete(null));
            queue.submit(dispatch, completion);
            await(outcome);
        }
    }

    /** The same for a kernel and its descendants. */
    synchronized void run(Parent parent) {
        var outcome = new CompletableFuture<String>();
        try {
            if (children == null) {
                children = new ChildScheduler(agent, computer.memory());
            }
            children.start(parent, outcome::complete);
        } catch (OutOfGuestMemoryException e) {
            throw new EmulatorException(e);
        }
        await(outcome);
    }

    private void await(CompletableFuture<String> outcome) {
        try {
            String cause = outcome.get(timeout == null ? Long.MAX_VALUE : timeout.toNanos(), TimeUnit.NANOSECONDS);
            if (cause != null) {
                throw failed(cause);
            }
        } catch (TimeoutException e) {
            throw failed("timed out" + stop(outcome));
        } catch (InterruptedException e) {
            String places = stop(outcome);
            Thread.currentThread().interrupt();
            throw failed("interrupted" + places);
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    synchronized void close() {
        if (!closed) {
            List.copyOf(programs).forEach(Program::close);
            List.copyOf(buffers).forEach(Buffer::close);
            closed = true;
            dropQueue();
            if (children != null) {
                children.close();
            }
            computer.close();
        }
    }

    /** Interrupts until the packet has ended, since its kernel may not have started at the first try. */
    private String stop(CompletableFuture<String> outcome) {
        var places = new StringBuilder();
        if (children != null) {
            children.stop();
        }
        while (!outcome.isDone()) {
            agent.interrupt().forEach(place -> places.append(": ").append(place));
            outcome.copy()
                    .completeOnTimeout(null, STOP_RETRY_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        }
        return places.toString();
    }

    /** A queue takes no packets after a failure, so the next launch gets a new one. */
    private EmulatorException failed(String cause) {
        dropQueue();
        return new EmulatorException(cause);
    }

    private void dropQueue() {
        if (queue != null) {
            queue.close();
            queue = null;
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new EmulatorException("the emulator is closed");
        }
    }
}
