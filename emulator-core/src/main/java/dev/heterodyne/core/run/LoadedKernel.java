package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.launch.FaultReporter;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.pass.InliningException;
import dev.heterodyne.memory.HostAccess;
import dev.heterodyne.memory.MemoryView;
import dev.heterodyne.memory.Region;
import org.jspecify.annotations.Nullable;

/** A kernel that can be launched. It is prepared at its first launch, since most programs use few of their kernels. */
public final class LoadedKernel {
    public static final int MAX_GROUP_ITEMS = 1 << 16;

    /** The limit of a work-group's local memory, and also of the private memory of all its work-items together. */
    public static final int MAX_SEGMENT_BYTES = 1 << 30;

    /** Keeps flat group ids, and sums of them, within a long. */
    private static final double MAX_GROUPS = 0x1p61;

    private final Engine engine;
    private final LoadedProgram program;
    private final Function source;
    private final Preparer preparer;
    private final FaultReporter faults;
    private @Nullable Runner runner;

    LoadedKernel(Engine engine, LoadedProgram program, Function source, Preparer preparer) {
        this.engine = engine;
        this.program = program;
        this.source = source;
        this.preparer = preparer;
        faults = new FaultReporter(source.name(), engine.options().faults());
    }

    public int kernargBytes() {
        return Layout.segmentBytes(source.variables(), Space.KERNARG);
    }

    /** The static part of the group segment. */
    public int groupBytes() {
        return Layout.segmentBytes(source.variables(), Space.GROUP);
    }

    /** For one work-item, with the variables of the functions that the kernel calls. */
    public int privateBytes() {
        return Layout.segmentBytes(Preparer.reachableVariables(source), Space.PRIVATE);
    }

    /** Runs a kernel that touches nothing but the regions of the address space. */
    public void run(Grid grid, long kernargAddress, int groupBytes) throws KernelAbort {
        run(grid, kernargAddress, groupBytes, HostAccess.NONE);
    }

    /**
     * Runs the kernel to its end. The calling thread is one of the workers.
     *
     * @param kernargAddress where the arguments are, in a region of the engine's address space
     * @param groupBytes the size of the whole group segment; the static part is provided even if this is less
     */
    public void run(Grid grid, long kernargAddress, int groupBytes, HostAccess hostAccess) throws KernelAbort {
        run(grid, kernargAddress, groupBytes, hostAccess, null);
    }

    /** The same, with a {@link Launch#origin} by which {@link Engine#interrupt(Object)} knows the launch. */
    public void run(Grid grid, long kernargAddress, int groupBytes, HostAccess hostAccess, @Nullable Object origin)
            throws KernelAbort {
        Runner ready = runner();
        long visit = engine.memory().beginVisit();
        try {
            require(!program.isClosed(), "belongs to a program that has been unloaded");
            Launch launch = launch(ready.layout(), grid, kernargAddress, groupBytes, hostAccess);
            launch.origin = origin;
            ready.run(launch);
        } finally {
            engine.memory().endVisit(visit);
        }
    }

    private synchronized Runner runner() throws KernelAbort {
        if (runner == null) {
            Meter meter = engine.options().meter();
            try {
                runner = meter == null
                        ? new Tiers(engine, preparer.prepare(source, program.globals()))
                        : new MeteredKernel(engine, meter, preparer, source, program.globals());
            } catch (InliningException refused) {
                throw abort("cannot run: " + refused.location() + ": " + refused.getMessage());
            }
        }
        return runner;
    }

    private Launch launch(Layout layout, Grid grid, long kernargAddress, int groupBytes, HostAccess hostAccess)
            throws KernelAbort {
        int[] groupSize = {grid.groupX(), grid.groupY(), grid.groupZ()};
        int[] gridSize = {grid.gridX(), grid.gridY(), grid.gridZ()};
        long items = checkShape(grid.dimensions(), groupSize, gridSize);
        long localBytes = Math.max(Integer.toUnsignedLong(groupBytes), layout.groupBytes());
        checkSegment(localBytes, "local");
        checkSegment(items * Launch.privateStride(layout), "private");
        var memory = new MemoryView(engine.memory(), hostAccess);
        Region arguments = layout.kernargBytes() == 0 ? null : memory.find(kernargAddress);
        require(
                layout.kernargBytes() == 0
                        || (arguments != null && arguments.end() - kernargAddress >= layout.kernargBytes()),
                "was launched with its arguments outside every allocation");
        long checkedAddress = layout.kernargBytes() == 0 ? 0 : kernargAddress;
        return new Launch(
                layout, memory, faults, grid.dimensions(), groupSize, gridSize, checkedAddress, (int) localBytes);
    }

    /** Returns the number of work-items in a group. */
    private long checkShape(int dimensions, int[] groupSize, int[] gridSize) throws KernelAbort {
        require(dimensions >= 1 && dimensions <= groupSize.length, "needs a grid of 1 to 3 dimensions");
        long items = 1;
        double groups = 1;
        for (int d = 0; d < groupSize.length; d++) {
            items *= groupSize[d];
            require(items >= 1 && items <= MAX_GROUP_ITEMS, "needs groups of 1 to " + MAX_GROUP_ITEMS + " work-items");
            groups *= (double) Math.ceilDiv(Integer.toUnsignedLong(gridSize[d]), groupSize[d]);
        }
        require(groups <= MAX_GROUPS, "was launched with more than 2^61 work-groups");
        return items;
    }

    private void checkSegment(long bytes, String space) throws KernelAbort {
        if (bytes > MAX_SEGMENT_BYTES) {
            throw abort("needs at least " + bytes + " bytes of " + space + " memory for a work-group; the limit is "
                    + MAX_SEGMENT_BYTES);
        }
    }

    private void require(boolean holds, String complaint) throws KernelAbort {
        if (!holds) {
            throw abort(complaint);
        }
    }

    private KernelAbort abort(String what) {
        return new KernelAbort(source.name(), what);
    }
}
