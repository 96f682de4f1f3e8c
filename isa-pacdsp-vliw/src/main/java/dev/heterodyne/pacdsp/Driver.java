package dev.heterodyne.pacdsp;

import dev.heterodyne.compiler.Target;
import dev.heterodyne.core.launch.Tool;
import dev.heterodyne.core.run.Engine;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.core.run.Grid;
import dev.heterodyne.core.run.KernelAbort;
import dev.heterodyne.core.run.LoadedKernel;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.AqlQueue;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.DispatchException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.PacketQueue;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.hsa.profile.Profiler;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.HostAccess;
import dev.heterodyne.memory.Iommu;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import dev.heterodyne.pacdsp.chip.FreeRun;
import dev.heterodyne.pacdsp.chip.Launch;
import dev.heterodyne.pacdsp.chip.Mpu;
import dev.heterodyne.pacdsp.chip.Timing;
import dev.heterodyne.pacdsp.compiler.PacdspTarget;
import dev.heterodyne.pacdsp.image.ImageReader;
import dev.heterodyne.pacdsp.run.CoreFault;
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
import org.jspecify.annotations.Nullable;

/** The agent's working part. It loads images, checks packets against the chip's limits, and runs them. */
final class Driver implements PacketQueue.Handler {
    private static final long STOP_SECONDS = 2;

    final AddressSpace memory;
    final AgentInfo info;
    final EngineOptions options;
    final Timing timing;
    final @Nullable Profiler profiler;

    /** It gives programs' variables their memory, and runs kernels that are lifted for checking. */
    final Engine engine;

    /** By their handles. */
    final Map<Long, LoadedImage.Entry> kernels = new ConcurrentHashMap<>();

    /** Weak, since a queue that is open is held by its own thread. */
    private final Set<AqlQueue> queues = Collections.newSetFromMap(new WeakHashMap<>());

    /** Each launch under way, and what it will have ended with: a complaint, or nothing. */
    private final Map<Launch, CompletableFuture<String>> running = new ConcurrentHashMap<>();

    Driver(AddressSpace memory, AgentInfo info, EngineOptions options, @Nullable Profiler profiler) {
        this.memory = memory;
        this.info = info;
        this.options = options;
        this.profiler = profiler;
        timing = Timing.of(info);
        engine = new Engine(memory, options);
    }

    Target target() {
        return new PacdspTarget();
    }

    Executable load(byte[] code) throws BadCodeException {
        try {
            return new LoadedImage(this, ImageReader.read(code));
        } catch (OutOfGuestMemoryException noRoom) {
            throw new BadCodeException("the image's variables do not fit: " + noRoom.getMessage());
        }
    }

    synchronized AqlQueue createQueue(int packets, Consumer<String> onError) {
        var queue = new PacketQueue(packets, this, onError);
        queues.add(queue);
        return queue;
    }

    @Override
    public void dispatch(KernelDispatch packet) throws DispatchException {
        LoadedImage.Entry entry = kernels.get(packet.kernelObject());
        if (entry == null) {
            throw new DispatchException("a packet names kernel object " + Long.toUnsignedString(packet.kernelObject())
                    + ", which is not loaded on " + info.id());
        }
        Executable.Kernel symbol = entry.symbol();
        int groupBytes = info.requireWithinLimits(symbol, packet);
        try {
            LoadedKernel watched = entry.image().watched(entry);
            if (watched == null) {
                run(entry, packet);
                return;
            }
            var grid = new Grid(
                    packet.dimensions(),
                    packet.groupX(),
                    packet.groupY(),
                    packet.groupZ(),
                    packet.gridX(),
                    packet.gridY(),
                    packet.gridZ());
            watched.run(grid, packet.kernargAddress(), groupBytes, HostAccess.NONE);
        } catch (KernelAbort abort) {
            throw new DispatchException(String.valueOf(abort.getMessage()));
        } catch (CoreFault | OutOfGuestMemoryException fault) {
            String verb = fault instanceof CoreFault ? " " : " cannot run: ";
            throw new DispatchException("kernel " + symbol.name() + verb + fault.getMessage());
        }
    }

    private void run(LoadedImage.Entry entry, KernelDispatch packet) throws OutOfGuestMemoryException {
        Executable.Kernel symbol = entry.symbol();
        Tool tool = options.tool();
        Tool.Glimpse glimpse = tool == null ? null : tool.glimpse(symbol.name(), packet.kernargAddress());
        try (var iommu = new Iommu(memory)) {
            Region arguments = memory.find(packet.kernargAddress());
            if (symbol.kernargBytes() > 0
                    && (arguments == null || arguments.end() - packet.kernargAddress() < symbol.kernargBytes())) {
                throw new CoreFault("was launched with its arguments outside every allocation");
            }
            var refusals = new RefusalReporter(entry, options.faults(), glimpse);
            try (var launch = new Launch(entry.routine(), packet, timing, iommu, refusals)) {
                run(entry, launch, packet.kernargAddress());
            }
        } finally {
            if (glimpse != null) {
                glimpse.end();
            }
        }
    }

    private void run(LoadedImage.Entry entry, Launch launch, long kernargAddress) {
        String kernel = entry.symbol().name();
        LaunchProfile profile = profiler == null ? null : new LaunchProfile(kernel);
        var outcome = new CompletableFuture<String>();
        running.put(launch, outcome);
        try {
            if (profile != null || Mpu.isNeededFor(launch)) {
                Mpu.run(launch, info, profile);
            } else {
                FreeRun.run(launch, options.threads());
            }
        } catch (CoreFault fault) {
            outcome.complete("kernel " + kernel + " " + fault.getMessage());
            throw fault;
        } finally {
            outcome.complete("");
            running.remove(launch);
            if (profiler != null && profile != null) {
                profile.listing = entry.image().listing();
                profiler.launched(info, kernargAddress, profile);
            }
        }
    }

    List<String> interrupt() {
        Map<Launch, CompletableFuture<String>> stopping = Map.copyOf(running);
        stopping.keySet().forEach(Launch::stop);
        List<String> places = new ArrayList<>(engine.interrupt());
        for (CompletableFuture<String> outcome : stopping.values()) {
            String late = "a kernel is running on " + info.id() + " and has not yet stopped";
            places.add(outcome.copy()
                    .completeOnTimeout(late, STOP_SECONDS, TimeUnit.SECONDS)
                    .join());
        }
        places.removeIf(String::isEmpty);
        return places;
    }

    synchronized void close() {
        for (AqlQueue queue : queues) {
            queue.close();
        }
        for (Launch launch : running.keySet()) {
            launch.stop();
        }
        engine.close();
    }
}
