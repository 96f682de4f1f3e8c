package dev.heterodyne.hsail;

import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.run.Engine;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.core.run.Grid;
import dev.heterodyne.core.run.Tier;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.AqlQueue;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.Signal;
import dev.heterodyne.hsa.Signals;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.Region;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** An agent with one queue, for kernels whose only argument is a buffer. */
final class Device implements AutoCloseable {
    static final AgentInfo INFO =
            new AgentInfo("hsail", "test", AgentInfo.Kind.GPU, 1, 1000, 1 << 24, 1 << 23, 1 << 16, 256, 64);

    final AddressSpace memory = new AddressSpace();
    final List<String> faults = Collections.synchronizedList(new ArrayList<>());
    final HsailAgent agent = new HsailAgent(memory, INFO, new EngineOptions(1, Tier.INTERPRETER, faults::add));

    /** Runs the module's first kernel over a copy of the words, and returns what they became. */
    static long[] run(byte[] brig, long[] words, int items, int groupSize) throws Exception {
        try (var device = new Device();
                Executable executable = device.agent.load(brig)) {
            Region buffer = device.buffer(words);
            Executable.Kernel kernel = executable.kernels().getFirst();
            String error = device.submit(new KernelDispatch(
                    1,
                    groupSize,
                    1,
                    1,
                    items,
                    1,
                    1,
                    kernel.privateBytes(),
                    kernel.groupBytes(),
                    kernel.handle(),
                    device.arguments(buffer)));
            if (!error.isEmpty() || !device.faults.isEmpty()) {
                throw new AssertionError(error + device.faults);
            }
            return buffer.segment().toArray(ValueLayout.JAVA_LONG);
        }
    }

    /** The same for IR that has not been through HSAIL. */
    static long[] run(Program program, long[] words, int items, int groupSize) throws Exception {
        try (var device = new Device();
                var engine = new Engine(device.memory, new EngineOptions(1, Tier.INTERPRETER, device.faults::add))) {
            Region buffer = device.buffer(words);
            engine.load(program)
                    .kernel(Sketch.KERNEL)
                    .run(new Grid(1, groupSize, 1, 1, items, 1, 1), device.arguments(buffer), 0);
            return buffer.segment().toArray(ValueLayout.JAVA_LONG);
        }
    }

    Region buffer(long... words) throws Exception {
        Region buffer = memory.allocate(8L * words.length, 64);
        buffer.segment().copyFrom(MemorySegment.ofArray(words));
        return buffer;
    }

    long arguments(Region buffer) throws Exception {
        return buffer(buffer.base(), 0).base();
    }

    /** Waits for the packet. Returns what the queue's error callback heard, or nothing if the packet completed. */
    String submit(KernelDispatch packet) throws Exception {
        var outcome = new CompletableFuture<String>();
        try (Signal done = Signals.create(1);
                AqlQueue queue = agent.createQueue(4, outcome::complete)) {
            done.whenZero(() -> outcome.complete(""));
            queue.submit(packet, done);
            return outcome.get();
        }
    }

    @Override
    public void close() {
        agent.close();
    }
}
