package dev.heterodyne.opencl;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.Footprint;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.Moment;
import dev.heterodyne.hsa.Monitor;
import dev.heterodyne.hsa.SourceLines;
import dev.heterodyne.hsa.enqueue.Lineage;
import dev.heterodyne.hsa.enqueue.Parent;
import dev.heterodyne.hsa.profile.CommandClock;
import dev.heterodyne.memory.HostAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The command that runs a kernel. */
final class Launch extends Command {
    private final LoadedCode.Entry entry;
    private final NdRange range;
    private byte[] kernarg = {};
    private int groupBytes;
    private List<Monitor.View> views = List.of();
    private @Nullable SourceLines sources;
    private @Nullable Lineage lineage;
    private HostAccess hostAccess = HostAccess.NONE;
    private @Nullable NamedQueues deviceQueues;
    private final List<Pipe.Use> pipes = new ArrayList<>(0);
    private boolean hasEnteredPipes;
    private long announcedAddress;

    private Launch(CommandType type, CommandQueue queue, LoadedCode.Entry entry, NdRange range) {
        super(type, queue);
        this.entry = entry;
        this.range = range;
        uses(entry.code());
        if (isParent()) {
            // The default queue is the one that there is now.
            deviceQueues();
        }
    }

    /** clEnqueueNDRangeKernel and clEnqueueTask. */
    static void enqueue(CommandType type, Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        Kernel kernel = in.kernel();
        ClException.require(kernel.program().context() == queue.context(), Status.INVALID_CONTEXT);
        LoadedCode.Entry entry = kernel.entryFor(queue.device(), Status.INVALID_PROGRAM_EXECUTABLE);
        AgentInfo agent = queue.device().info();
        NdRange range = type == CommandType.TASK
                ? NdRange.ofTask(entry.signature(), agent)
                : NdRange.read(in, entry.signature(), agent, kernel.mostItems(entry, agent));
        WaitList waitList = WaitList.read(in, queue);
        requireRoom(kernel, entry, range, agent);
        var launch = new Launch(type, queue, entry, range);
        kernel.arguments().captureFor(launch, entry.kernel().groupBytes(), agent.groupMemoryBytes());
        kernel.arguments().svm().captureFor(launch, entry.signature().nonUniform());
        if (isOrderKept()) {
            launch.views = kernel.arguments().views();
            launch.sources = kernel.program().sourceLines();
        }
        queue.enqueue(launch, waitList, false);
    }

    /** Private variables count on a core with a local memory, so the error code alone would not tell why. */
    private static void requireRoom(Kernel kernel, LoadedCode.Entry entry, NdRange range, AgentInfo agent)
            throws ClException {
        if (entry.kernel().footprint().capacity() != Footprint.NONE.capacity()) {
            long[] local = range.local();
            long groupBytes = kernel.arguments().localBytes(entry.kernel().groupBytes());
            String refusal = agent.refusal(entry.kernel(), local[0] * local[1] * local[2], groupBytes);
            if (refusal != null) {
                kernel.program().context().report(refusal);
                throw new ClException(Status.OUT_OF_RESOURCES);
            }
        }
    }

    void setArguments(byte[] kernarg, int groupBytes) {
        this.kernarg = kernarg;
        this.groupBytes = groupBytes;
    }

    void usesPipe(Pipe.Use use) {
        pipes.add(use);
    }

    @Override
    void beforeEnd() {
        if (lineage != null) {
            moment = Moment.join(List.of(moment, lineage.end()));
        }
        for (int i = 0; hasEnteredPipes && i < pipes.size(); i++) {
            pipes.get(i).pipe().leave(pipes.get(i), entry.signature().name());
        }
    }

    @Override
    CommandClock.Interval modelledTimes(CommandClock clock, long readyAt) {
        return announcedAddress == 0
                ? super.modelledTimes(clock, readyAt)
                : clock.dispatched(announcedAddress, isParent());
    }

    void setHostAccess(HostAccess hostAccess) {
        this.hostAccess = hostAccess;
    }

    /** Whether the kernel may enqueue others. */
    boolean isParent() {
        return entry.code().blocks().isParent(entry.signature().name());
    }

    NamedQueues deviceQueues() {
        if (deviceQueues == null) {
            deviceQueues = new NamedQueues(queue().context(), queue().device());
        }
        return deviceQueues;
    }

    Parent asParent(KernelDispatch packet) {
        KernelSignature signature = entry.signature();
        NamedQueues queues = deviceQueues();
        return new Parent(
                signature.name(),
                packet,
                entry.code().blocks(),
                queues.sizes(),
                queues.hasDefault(),
                !signature.nonUniform(),
                lineage);
    }

    LoadedCode.Entry entry() {
        return entry;
    }

    int kernargBytes() {
        return Math.max(kernarg.length, entry.kernel().kernargBytes());
    }

    /** Writes the kernarg block at the address, and returns the packet that refers to it. */
    KernelDispatch prepare(long address, long printfBuffer) {
        for (Pipe.Use use : pipes) {
            use.pipe().enter(use);
        }
        hasEnteredPipes = true;
        Tracing tracing = Tracing.current();
        if (tracing != null && sources != null) {
            var dispatch = new Monitor.Dispatch(moment, views, sources, 0, false);
            tracing.monitor.dispatching(address, dispatch);
            lineage = isParent() ? new Lineage(tracing.monitor, dispatch) : null;
        }
        CommandClock clock = clock();
        if (clock != null && sources != null) {
            clock.dispatching(address, queue().number, endsAt, sources);
            announcedAddress = address;
        }
        Host.putOwnBytes(address, kernarg);
        for (int i = 0; i < range.dimensions(); i++) {
            UNSAFE.putLong(address + KernelSignature.GLOBAL_OFFSETS_AT + (long) i * Long.BYTES, range.offset()[i]);
        }
        UNSAFE.putLong(address + KernelSignature.PRINTF_BUFFER_AT, printfBuffer);
        long[] local = range.local();
        long[] global = range.global();
        return new KernelDispatch(
                range.dimensions(),
                (int) local[0],
                (int) local[1],
                (int) local[2],
                (int) global[0],
                (int) global[1],
                (int) global[2],
                entry.kernel().privateBytes(),
                groupBytes,
                entry.kernel().handle(),
                address,
                hostAccess);
    }

    @Override
    void start(Queue<Command> ready) {
        queue().launchers().add(this, ready);
    }
}
