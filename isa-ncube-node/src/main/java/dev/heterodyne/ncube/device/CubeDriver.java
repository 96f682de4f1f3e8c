package dev.heterodyne.ncube.device;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.Target;
import dev.heterodyne.core.launch.Tool;
import dev.heterodyne.core.run.Engine;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.core.run.LoadedProgram;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.DispatchException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.TimedDriver;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.hsa.profile.Profiler;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.Iommu;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Window;
import dev.heterodyne.ncube.cube.CubeModel;
import dev.heterodyne.ncube.link.Image;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The agent's working part. It loads images, and runs packets on the nodes. */
final class CubeDriver extends TimedDriver {
    private final AddressSpace memory;
    private final EngineOptions options;
    private final @Nullable Profiler profiler;
    private final CubeModel model;

    /** It only gives programs' variables their memory. */
    private final Engine engine;

    private final Map<Long, LoadedKernels.Entry> kernels = new ConcurrentHashMap<>();

    private CubeDriver(AddressSpace memory, AgentInfo info, EngineOptions options, @Nullable Profiler profiler) {
        super(info);
        this.memory = memory;
        this.options = options;
        this.profiler = profiler;
        model = CubeModel.of(info);
        engine = new Engine(memory, options);
    }

    /** With this result type, the verifier need not load the class for an agent that is only listed. */
    static TimedDriver create(AddressSpace memory, AgentInfo info, EngineOptions options, @Nullable Profiler profiler) {
        return new CubeDriver(memory, info, options, profiler);
    }

    @Override
    public Target target() {
        return new NcubeTarget();
    }

    @Override
    public Executable load(byte[] code) throws BadCodeException {
        try {
            Image image = Image.read(code);
            KernelTable table = KernelTable.read(image.notes());
            info.requireRoom(table.data());
            Window.open();
            LoadedProgram data = engine.load(table.data());
            try {
                return new LoadedKernels(image, table, data, kernels, options.faults());
            } catch (BadCodeException e) {
                data.close();
                throw e;
            }
        } catch (CompileException e) {
            throw new BadCodeException("the binary " + e.getMessage());
        } catch (OutOfGuestMemoryException noRoom) {
            throw new BadCodeException("the image's variables do not fit: " + noRoom.getMessage());
        }
    }

    @Override
    public void dispatch(KernelDispatch packet) throws DispatchException {
        LoadedKernels.Entry kernel = named(kernels, packet);
        String name = kernel.symbol().name();
        int groupBytes = info.requireWithinLimits(kernel.symbol(), packet);
        Tool tool = options.tool();
        Tool.Glimpse glimpse = tool == null ? null : tool.glimpse(name, packet.kernargAddress());
        LaunchProfile profile = profiler == null ? null : new LaunchProfile(name);
        try (var iommu = new Iommu(memory)) {
            requireArguments(memory, kernel.symbol(), packet);
            var dispatch = new Dispatch(kernel, packet, groupBytes, iommu);
            var refusals = new Refusals(dispatch, iommu, options.faults(), glimpse);
            try (var launch = new CubeLaunch(model, dispatch, profile)) {
                supervise(name, launch::stop, () -> launch.run(iommu, refusals, options.threads()));
            }
        } catch (OutOfGuestMemoryException | OutOfMemoryError noRoom) {
            throw new DispatchException("kernel " + name + " cannot run: " + noRoom.getMessage());
        } finally {
            if (glimpse != null) {
                glimpse.end();
            }
            if (profiler != null && profile != null) {
                profiler.launched(info, packet.kernargAddress(), profile);
            }
        }
    }

    @Override
    public synchronized void close() {
        super.close();
        engine.close();
    }
}
