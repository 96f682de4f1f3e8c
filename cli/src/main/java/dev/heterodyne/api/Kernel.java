package dev.heterodyne.api;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.printf.PrintfBuffer;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.enqueue.ChildScheduler;
import dev.heterodyne.hsa.enqueue.Lineage;
import dev.heterodyne.hsa.enqueue.Parent;
import dev.heterodyne.memory.Region;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One kernel of a program. */
public final class Kernel {
    private final Device device;
    private final Program program;
    private final KernelSignature signature;
    private final Executable.Kernel code;

    Kernel(Device device, Program program, KernelSignature signature, Executable.Kernel code) {
        this.device = device;
        this.program = program;
        this.signature = signature;
        this.code = code;
    }

    /**
     * Runs the kernel and waits for it. The launches of one emulator take turns.
     *
     * @param arguments for a global or constant pointer, a {@link Buffer} or null; for a local pointer, a {@link
     *     Local}; for a value, the boxed primitive of its type, or a {@code byte[]} of its size
     */
    public void launch(Range range, @Nullable Object... arguments) {
        int[] group = groupSizes(range);
        synchronized (device) {
            if (!device.owns(program)) {
                throw new EmulatorException("the program is closed");
            }
            var block = new ArgumentBlock(device, signature, code, arguments);
            if (signature.prints()) {
                runPrinting(range, group, block);
            } else {
                run(range, group, block);
            }
        }
    }

    KernelSignature signature() {
        return signature;
    }

    private void runPrinting(Range range, int[] group, ArgumentBlock block) {
        Region printed = device.reserve(PrintfBuffer.BYTES);
        try {
            PrintfBuffer.reset(printed.segment());
            block.bytes().set(ValueLayout.JAVA_LONG_UNALIGNED, KernelSignature.PRINTF_BUFFER_AT, printed.base());
            run(range, group, block);
        } finally {
            program.output().writeBytes(PrintfBuffer.drain(printed.segment(), program.printfFormats()));
            program.output().flush();
            device.release(printed);
        }
    }

    private void run(Range range, int[] group, ArgumentBlock block) {
        MemorySegment bytes = block.bytes();
        Region kernarg = device.reserve(bytes.byteSize());
        try {
            kernarg.segment().copyFrom(bytes);
            Lineage lineage = device.announce(kernarg.base(), block.views());
            var packet = new KernelDispatch(
                    range.dimensions(),
                    group[0],
                    group[1],
                    group[2],
                    (int) range.size(0),
                    (int) range.size(1),
                    (int) range.size(2),
                    code.privateBytes(),
                    block.groupBytes(),
                    code.handle(),
                    kernarg.base());
            if (program.blocks().isParent(signature.name())) {
                List<Integer> queues = List.of(ChildScheduler.USUAL_QUEUE_BYTES);
                device.run(new Parent(
                        signature.name(), packet, program.blocks(), queues, true, !signature.nonUniform(), lineage));
            } else {
                device.run(packet);
            }
        } finally {
            device.release(kernarg);
        }
    }

    private int[] groupSizes(Range range) {
        int limit = device.agent().info().maxGroupSize();
        List<Integer> required = signature.requiredGroupSize();
        Range grouped = range.hasGroups() || required.isEmpty()
                ? range
                : range.inGroupsOf(required.stream()
                        .limit(range.dimensions())
                        .mapToInt(Integer::intValue)
                        .toArray());
        int[] group = grouped.groupSizes(code.footprint().mostItems(code.groupBytes(), limit));
        if (!required.isEmpty() && !required.equals(List.of(group[0], group[1], group[2]))) {
            throw new EmulatorException("kernel " + signature.name() + " requires work-groups of " + required + ", not "
                    + Arrays.toString(group));
        }
        if ((double) group[0] * group[1] * group[2] > limit) {
            throw new EmulatorException(
                    "a work-group of " + Arrays.toString(group) + " exceeds the device's " + limit + " work-items");
        }
        return group;
    }
}
