package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.FaultReporter;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.PreparedKernel;
import dev.heterodyne.core.plan.Assumptions;
import dev.heterodyne.core.plan.Geometry;
import dev.heterodyne.core.plan.Plan;
import dev.heterodyne.core.plan.Subject;
import dev.heterodyne.core.translate.Translation;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.HostAccess;
import dev.heterodyne.memory.MemoryView;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** Runs a kernel on fresh memory, and gives back what it left there. */
public final class KernelHarness {
    /** The final contents of each buffer argument, in order, the faults that were reported, and how it was run. */
    public record Result(List<ByteBuffer> buffers, List<String> faults, List<String> explanations) {
        public int[] ints(int buffer) {
            int[] ints = new int[buffers.get(buffer).capacity() / Integer.BYTES];
            buffers.get(buffer).asIntBuffer().get(ints);
            return ints;
        }

        /** Where the memory of two runs first differs. */
        public Optional<String> differenceFrom(Result other) {
            for (int i = 0; i < buffers.size(); i++) {
                int offset = buffers.get(i).mismatch(other.buffers.get(i));
                if (offset >= 0) {
                    return Optional.of("buffer " + i + ", offset " + offset + ": "
                            + buffers.get(i).get(offset) + " against "
                            + other.buffers.get(i).get(offset));
                }
            }
            return Optional.empty();
        }
    }

    private KernelHarness() {}

    /** The oracle: one thread interprets the kernel as it is written. */
    public static Result runUnoptimised(KernelCase launch) throws Exception {
        return run(launch, Tier.INTERPRETER, 1, false);
    }

    public static Result run(KernelCase launch, Tier tier, int threads) throws Exception {
        return run(launch, tier, threads, true);
    }

    /** Runs vector code of a given width at once, so with HotSpot's intrinsics left to their stand-ins. */
    public static Result runLanes(KernelCase launch, int axis, int lanes) throws Exception {
        return run(launch, Tier.INTERPRETER, 1, true, (engine, program, kernargs, groupBytes) -> {
            Grid grid = launch.grid();
            int[] group = {grid.groupX(), grid.groupY(), grid.groupZ()};
            int[] size = {grid.gridX(), grid.gridY(), grid.gridZ()};
            PreparedKernel kernel = new Preparer(true).prepare(launch.kernel(), program.globals());
            var faults = new FaultReporter("k", engine.options().faults());
            var memory = new MemoryView(engine.memory(), HostAccess.NONE);
            var started =
                    new Launch(kernel.layout(), memory, faults, grid.dimensions(), group, size, kernargs, groupBytes);
            var facts = new Assumptions(kernel.layout(), started);
            boolean partial = !started.wholeGroups;
            var geometry = new Geometry(
                    axis,
                    lanes,
                    group[0],
                    group[1],
                    group[2],
                    partial,
                    lanes > 1 && (partial || group[axis] % lanes != 0));
            Translation code =
                    Translation.of(Plan.of(new Subject(kernel, lanes % 3 == 1 ? facts : facts.loosened()), geometry));
            engine.options().explanations().accept(code.routine().pieceCount() + " methods");
            engine.pool()
                    .run(
                            new Job(
                                    kernel,
                                    started,
                                    worker -> code.run(worker, code.enter(worker, facts)),
                                    engine.pool()),
                            true);
        });
    }

    private interface Launcher {
        void launch(Engine engine, LoadedProgram program, long kernargs, int groupBytes) throws Exception;
    }

    private static Result run(KernelCase launch, Tier tier, int threads, boolean optimise) throws Exception {
        return run(
                launch,
                tier,
                threads,
                optimise,
                (engine, program, kernargs, groupBytes) ->
                        program.kernel("k").run(launch.grid(), kernargs, groupBytes));
    }

    private static Result run(KernelCase launch, Tier tier, int threads, boolean optimise, Launcher launcher)
            throws Exception {
        AddressSpace memory = new AddressSpace();
        List<String> faults = new CopyOnWriteArrayList<>();
        List<String> explanations = new CopyOnWriteArrayList<>();
        List<Region> regions = new ArrayList<>();
        try (Engine engine = new Engine(memory, new EngineOptions(threads, tier, faults::add, explanations::add));
                LoadedProgram program = new LoadedProgram(engine, launch.program(), new Preparer(optimise))) {
            LoadedKernel kernel = program.kernel("k");
            regions.add(memory.allocate(kernel.kernargBytes(), 16));
            int groupBytes = passArguments(launch, memory, regions, kernel.groupBytes());
            launcher.launch(engine, program, regions.getFirst().base(), groupBytes);
            List<ByteBuffer> buffers = new ArrayList<>();
            for (Region region : regions.subList(1, regions.size())) {
                byte[] bytes = region.segment().toArray(ValueLayout.JAVA_BYTE);
                buffers.add(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
            }
            return new Result(buffers, faults, explanations);
        } finally {
            regions.forEach(memory::release);
        }
    }

    /** Fills the first region, adds one for each buffer, and returns the size of the group segment. */
    private static int passArguments(KernelCase launch, AddressSpace memory, List<Region> regions, int staticBytes)
            throws OutOfGuestMemoryException {
        int groupBytes = staticBytes;
        long offset = 0;
        Iterator<Object> arguments = launch.arguments().iterator();
        for (Variable variable : launch.kernel().variables()) {
            if (variable.space() != Space.KERNARG) {
                continue;
            }
            Object argument = arguments.next();
            long bits;
            if (argument instanceof byte[] contents) {
                regions.add(memory.allocate(contents.length, 128));
                regions.getLast().segment().copyFrom(MemorySegment.ofArray(contents));
                bits = regions.getLast().base();
            } else if (argument instanceof KernelCase.Local local) {
                bits = (groupBytes + 15L) & -16;
                groupBytes = (int) bits + local.bytes();
            } else {
                bits = ((Number) argument).longValue();
            }
            offset = (offset + variable.alignment() - 1) & -variable.alignment();
            MemorySegment.copy(
                    MemorySegment.ofArray(new long[] {bits}),
                    0,
                    regions.getFirst().segment(),
                    offset,
                    variable.size());
            offset += variable.size();
        }
        return groupBytes;
    }
}
