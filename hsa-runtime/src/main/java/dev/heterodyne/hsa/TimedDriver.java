package dev.heterodyne.hsa;

import dev.heterodyne.compiler.Target;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.Region;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The working part of a {@link TimedAgent}: its queues, and the launches that are under way. */
public abstract class TimedDriver implements PacketQueue.Handler {
    private static final long STOP_SECONDS = 2;

    public final AgentInfo info;

    /** Weak, since a queue that is open is held by its own thread. */
    private final Set<AqlQueue> queues = Collections.newSetFromMap(new WeakHashMap<>());

    /** How to stop each launch, and what it will have ended with: a complaint, or nothing. */
    private final Map<Runnable, CompletableFuture<String>> running = new ConcurrentHashMap<>();

    protected TimedDriver(AgentInfo info) {
        this.info = info;
    }

    public abstract Target target();

    public abstract Executable load(byte[] code) throws BadCodeException;

    final synchronized AqlQueue createQueue(int packets, Consumer<String> onError) {
        var queue = new PacketQueue(packets, this, onError);
        queues.add(queue);
        return queue;
    }

    /** The one of some loaded kernels, by their handles, that a packet names. */
    protected final <K> K named(Map<Long, K> kernels, KernelDispatch packet) throws DispatchException {
        K kernel = kernels.get(packet.kernelObject());
        if (kernel == null) {
            throw new DispatchException("a packet names kernel object " + Long.toUnsignedString(packet.kernelObject())
                    + ", which is not loaded on " + info.id());
        }
        return kernel;
    }

    protected static void requireArguments(AddressSpace memory, Executable.Kernel kernel, KernelDispatch packet)
            throws DispatchException {
        Region arguments = memory.find(packet.kernargAddress());
        if (kernel.kernargBytes() > 0
                && (arguments == null || arguments.end() - packet.kernargAddress() < kernel.kernargBytes())) {
            throw new DispatchException(
                    "kernel " + kernel.name() + " was launched with its arguments outside every allocation");
        }
    }

    /**
     * Runs a launch so that {@link #interrupt} can stop it.
     *
     * @param launch gives what went wrong, in words that follow the kernel's name, or null
     */
    protected final void supervise(String kernel, Runnable stop, Supplier<@Nullable String> launch)
            throws DispatchException {
        var outcome = new CompletableFuture<String>();
        running.put(stop, outcome);
        try {
            String failure = launch.get();
            if (failure != null) {
                outcome.complete("kernel " + kernel + " " + failure);
                throw new DispatchException(outcome.join());
            }
        } finally {
            outcome.complete("");
            running.remove(stop);
        }
    }

    /** See {@link Agent#interrupt}. */
    public List<String> interrupt() {
        Map<Runnable, CompletableFuture<String>> stopping = Map.copyOf(running);
        stopping.keySet().forEach(Runnable::run);
        List<String> places = new ArrayList<>();
        for (CompletableFuture<String> outcome : stopping.values()) {
            String late = "a kernel is running on " + info.id() + " and has not yet stopped";
            places.add(outcome.copy()
                    .completeOnTimeout(late, STOP_SECONDS, TimeUnit.SECONDS)
                    .join());
        }
        places.removeIf(String::isEmpty);
        return places;
    }

    public synchronized void close() {
        for (AqlQueue queue : queues) {
            queue.close();
        }
        running.keySet().forEach(Runnable::run);
    }
}
