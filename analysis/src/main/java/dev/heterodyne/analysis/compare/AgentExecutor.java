package dev.heterodyne.analysis.compare;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.ProgramInfo;
import dev.heterodyne.compiler.Recipe;
import dev.heterodyne.compiler.printf.PrintfBuffer;
import dev.heterodyne.hsa.Agent;
import dev.heterodyne.hsa.AqlQueue;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Computer;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.Signal;
import dev.heterodyne.hsa.Signals;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Repeats launches on one of our own agents. The source is built afresh without clang's optimiser, so that a fault in
 * the binary shows. Only where there is no source does the same binary run again.
 */
public final class AgentExecutor implements Executor {
    private static final int ALIGNMENT = 128;

    private final AddressSpace memory;
    private final Agent agent;
    private final KernelCompiler compiler;
    private final Builds<Executable> builds = new Builds<>(Executable::close);

    public AgentExecutor(Computer computer) {
        memory = computer.memory();
        agent = computer.agents().getFirst();
        compiler = new KernelCompiler(agent.target(), computer.cacheDirectory());
    }

    private Executable build(Replay launch) throws NotRepeatable {
        Recipe recipe = launch.recipe();
        try {
            return agent.load(
                    recipe == null
                            ? launch.binary()
                            : compiler.build(
                                            new KernelCompiler.Source(recipe.name(), recipe.source()),
                                            recipe.options() + " -cl-opt-disable")
                                    .binary());
        } catch (CompileException | BadCodeException e) {
            throw new NotRepeatable("its source does not build there: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
    }

    @Override
    public List<byte[]> run(Replay launch) throws NotRepeatable {
        Executable program = builds.of(launch, () -> build(launch));
        Executable.Kernel kernel = program.kernels().stream()
                .filter(each -> each.name().equals(launch.kernel()))
                .findFirst()
                .orElse(null);
        KernelSignature signature = ProgramInfo.fromNotes(program.notes()).kernels().stream()
                .filter(each -> each.name().equals(launch.kernel()))
                .findFirst()
                .orElse(null);
        if (kernel == null
                || signature == null
                || signature.arguments().size() != launch.arguments().size()) {
            throw new NotRepeatable("its source has no such kernel");
        }
        List<Region> regions = new ArrayList<>();
        try {
            for (byte[] contents : launch.buffers()) {
                hold(contents, regions);
            }
            dispatch(packetFor(launch, kernel, signature, regions));
            return regions.stream()
                    .limit(launch.buffers().size())
                    .map(region -> region.segment().toArray(ValueLayout.JAVA_BYTE))
                    .toList();
        } catch (OutOfGuestMemoryException e) {
            throw new NotRepeatable(String.valueOf(e.getMessage()));
        } finally {
            regions.forEach(memory::release);
        }
    }

    private Region hold(byte[] contents, List<Region> regions) throws OutOfGuestMemoryException {
        regions.add(memory.allocate(contents.length, ALIGNMENT));
        regions.getLast().segment().copyFrom(MemorySegment.ofArray(contents));
        return regions.getLast();
    }

    private KernelDispatch packetFor(
            Replay launch, Executable.Kernel kernel, KernelSignature signature, List<Region> regions)
            throws OutOfGuestMemoryException {
        ByteBuffer kernarg = ByteBuffer.allocate(kernel.kernargBytes()).order(ByteOrder.LITTLE_ENDIAN);
        kernarg.asLongBuffer().put(launch.offset());
        int groupBytes = kernel.groupBytes();
        for (int i = 0; i < launch.arguments().size(); i++) {
            int at = signature.arguments().get(i).offset();
            switch (launch.arguments().get(i)) {
                case Replay.Value value -> kernarg.put(at, value.bytes());
                case Replay.Pointer pointer ->
                    kernarg.putLong(at, regions.get(pointer.buffer()).base() + pointer.offset());
                case Replay.Local local -> {
                    kernarg.putInt(at, groupBytes);
                    groupBytes += local.bytes();
                }
            }
        }
        if (signature.prints()) {
            Region printed = hold(new byte[PrintfBuffer.BYTES], regions);
            PrintfBuffer.reset(printed.segment());
            kernarg.putLong(KernelSignature.PRINTF_BUFFER_AT, printed.base());
        }
        long[] local = launch.local();
        long[] global = launch.global();
        return new KernelDispatch(
                launch.dimensions(),
                (int) local[0],
                (int) local[1],
                (int) local[2],
                (int) global[0],
                (int) global[1],
                (int) global[2],
                kernel.privateBytes(),
                groupBytes,
                kernel.handle(),
                hold(kernarg.array(), regions).base());
    }

    private void dispatch(KernelDispatch packet) throws NotRepeatable {
        var failure = new CompletableFuture<String>();
        try (AqlQueue queue = agent.createQueue(1, failure::complete);
                Signal completion = Signals.create(1)) {
            completion.whenZero(() -> failure.complete(""));
            queue.submit(packet, completion);
            if (!failure.join().isEmpty()) {
                throw new NotRepeatable("it failed there: " + failure.join());
            }
        }
    }
}
