package dev.heterodyne.pacdsp;

import dev.heterodyne.compiler.Target;
import dev.heterodyne.core.launch.Tool;
import dev.heterodyne.core.run.Engine;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.core.run.Grid;
import dev.heterodyne.core.run.KernelAbort;
import dev.heterodyne.core.run.LoadedKernel;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.DispatchException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.TimedDriver;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.hsa.profile.Profiler;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.HostAccess;
import dev.heterodyne.memory.Iommu;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.PageModel;
import dev.heterodyne.pacdsp.chip.FreeRun;
import dev.heterodyne.pacdsp.chip.Launch;
import dev.heterodyne.pacdsp.chip.Mpu;
import dev.heterodyne.pacdsp.chip.Timing;
import dev.heterodyne.pacdsp.compiler.PacdspTarget;
import dev.heterodyne.pacdsp.image.ImageReader;
import dev.heterodyne.pacdsp.run.CoreFault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The agent's working part. It loads images, checks packets against the chip's limits, and runs them. */
final class Driver extends TimedDriver {
    final AddressSpace memory;
    final EngineOptions options;
    final Timing timing;
    final @Nullable Profiler profiler;

    /** It gives programs' variables their memory, and runs kernels that are lifted for checking. */
    final Engine engine;

    /** By their handles. */
    final Map<Long, LoadedImage.Entry> kernels = new ConcurrentHashMap<>();

    private final PageModel pages;

    Driver(AddressSpace memory, AgentInfo info, EngineOptions options, @Nullable Profiler profiler) {
        super(info);
        this.memory = memory;
        this.options = options;
        this.profiler = profiler;
        timing = Timing.of(info);
        pages = new PageModel((int) info.parameter("pageBytes"));
        engine = new Engine(memory, options);
    }

    /** With this result type, the verifier need not load the class for an agent that is only listed. */
    static TimedDriver create(AddressSpace memory, AgentInfo info, EngineOptions options, @Nullable Profiler profiler) {
        return new Driver(memory, info, options, profiler);
    }

    @Override
    public Target target() {
        return new PacdspTarget();
    }

    @Override
    public Executable load(byte[] code) throws BadCodeException {
        try {
            return new LoadedImage(this, ImageReader.read(code));
        } catch (OutOfGuestMemoryException noRoom) {
            throw new BadCodeException("the image's variables do not fit: " + noRoom.getMessage());
        }
    }

    @Override
    public void dispatch(KernelDispatch packet) throws DispatchException {
        LoadedImage.Entry entry = named(kernels, packet);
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

    private void run(LoadedImage.Entry entry, KernelDispatch packet)
            throws OutOfGuestMemoryException, DispatchException {
        Executable.Kernel symbol = entry.symbol();
        Tool tool = options.tool();
        Tool.Glimpse glimpse = tool == null ? null : tool.glimpse(symbol.name(), packet.kernargAddress());
        try (var iommu = new Iommu(memory)) {
            requireArguments(memory, symbol, packet);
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

    private void run(LoadedImage.Entry entry, Launch launch, long kernargAddress) throws DispatchException {
        String kernel = entry.symbol().name();
        LaunchProfile profile = profiler == null ? null : new LaunchProfile(kernel);
        try {
            supervise(kernel, launch::stop, () -> {
                try {
                    if (profile != null || Mpu.isNeededFor(launch)) {
                        Mpu.run(launch, info, pages, profile);
                    } else {
                        FreeRun.run(launch, options.threads());
                    }
                    return null;
                } catch (CoreFault fault) {
                    return fault.getMessage();
                }
            });
        } finally {
            if (profiler != null && profile != null) {
                profile.listing = entry.image().listing();
                profiler.launched(info, kernargAddress, profile);
            }
        }
    }

    @Override
    public List<String> interrupt() {
        List<String> places = new ArrayList<>(super.interrupt());
        places.addAll(engine.interrupt());
        return places;
    }

    @Override
    public synchronized void close() {
        super.close();
        engine.close();
    }
}
