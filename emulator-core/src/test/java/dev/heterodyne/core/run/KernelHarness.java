package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.memory.AddressSpace;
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
    /** The final contents of each buffer argument, in order, and the faults that were reported. */
    public record Result(List<ByteBuffer> buffers, List<String> faults) {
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

    private static Result run(KernelCase launch, Tier tier, int threads, boolean optimise) throws Exception {
        AddressSpace memory = new AddressSpace();
        List<String> faults = new CopyOnWriteArrayList<>();
        List<Region> regions = new ArrayList<>();
        try (Engine engine = new Engine(memory, new EngineOptions(threads, tier, faults::add));
                LoadedProgram program = new LoadedProgram(engine, launch.program(), new Preparer(optimise))) {
            LoadedKernel kernel = program.kernel("k");
            regions.add(memory.allocate(kernel.kernargBytes(), 16));
            int groupBytes = passArguments(launch, memory, regions, kernel.groupBytes());
            kernel.run(launch.grid(), regions.getFirst().base(), groupBytes);
            List<ByteBuffer> buffers = new ArrayList<>();
            for (Region region : regions.subList(1, regions.size())) {
                byte[] bytes = region.segment().toArray(ValueLayout.JAVA_BYTE);
                buffers.add(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
            }
            return new Result(buffers, faults);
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
