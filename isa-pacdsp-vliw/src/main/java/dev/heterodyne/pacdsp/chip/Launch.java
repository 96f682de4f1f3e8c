package dev.heterodyne.pacdsp.chip;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.memory.Iommu;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.run.Core;
import dev.heterodyne.pacdsp.run.CoreFault;
import dev.heterodyne.pacdsp.run.Surroundings;
import dev.heterodyne.pacdsp.run.Surroundings.Span;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What the DSPs of one launch share: the grid, the arguments, and the memory outside them. Thread-safe. */
public final class Launch implements AutoCloseable {
    /** Hears of the accesses that were not performed. */
    public interface Refusals {
        void refused(Launch launch, Surroundings.Refusal access, @Nullable Span span);
    }

    final Routine routine;
    final Timing timing;
    final Iommu iommu;
    final Refusals refusals;
    final int dimensions;
    final int groupBytes;
    final byte[] arguments;

    // For each of three dimensions. Grid sizes and group counts are unsigned.
    final int[] groupSize;
    final int[] gridSize;
    final int[] groupCount = new int[3];

    final long groups;

    /** The address that each pointer argument holds, by its name. */
    final Map<String, Integer> pointers = new LinkedHashMap<>();

    private final AtomicLong nextGroup = new AtomicLong();
    private final List<Core> cores = new ArrayList<>();
    private long sharedMemory;
    private boolean stopped;

    /** The caller has checked the packet against the device's limits, and that its arguments lie in a region. */
    public Launch(Routine routine, KernelDispatch packet, Timing timing, Iommu iommu, Refusals refusals)
            throws OutOfGuestMemoryException {
        this.routine = routine;
        this.timing = timing;
        this.iommu = iommu;
        this.refusals = refusals;
        dimensions = packet.dimensions();
        groupBytes = Math.max(packet.groupBytes(), routine.kernel.groupBytes());
        groupSize = new int[] {packet.groupX(), packet.groupY(), packet.groupZ()};
        gridSize = new int[] {packet.gridX(), packet.gridY(), packet.gridZ()};
        long count = 1;
        for (int d = 0; d < groupCount.length; d++) {
            groupCount[d] = (int) Math.ceilDiv(Integer.toUnsignedLong(gridSize[d]), groupSize[d]);
            if (Math.multiplyHigh(count << 1, Integer.toUnsignedLong(groupCount[d]) << 2) != 0) {
                throw new CoreFault("was launched with more than 2^61 work-groups");
            }
            count *= Integer.toUnsignedLong(groupCount[d]);
        }
        groups = count;
        arguments = new byte[routine.kernel.kernargBytes()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = UNSAFE.getByte(packet.kernargAddress() + i);
        }
        admitPointers();
    }

    private void admitPointers() throws OutOfGuestMemoryException {
        var block = ByteBuffer.wrap(arguments).order(ByteOrder.LITTLE_ENDIAN);
        int offset = 0;
        for (Variable argument : routine.kernel.variables()) {
            if (argument.space() == Space.KERNARG) {
                offset = (offset + argument.alignment() - 1) & -argument.alignment();
                Space pointee = argument.pointee();
                if (argument.size() == Long.BYTES && (pointee == Space.GLOBAL || pointee == Space.READONLY)) {
                    block.putLong(offset, iommu.admit(block.getLong(offset)));
                    pointers.put(argument.name(), block.getInt(offset));
                }
                offset += (int) argument.size();
            }
        }
    }

    int groupItems() {
        return groupSize[0] * groupSize[1] * groupSize[2];
    }

    /** The MPU's next message, which is a group's id and a zero; null if no group is left. */
    int @Nullable [] nextGroup() {
        long group = nextGroup.getAndIncrement();
        if (group >= groups) {
            return null;
        }
        long width = Integer.toUnsignedLong(groupCount[0]);
        long height = Integer.toUnsignedLong(groupCount[1]);
        return new int[] {(int) (group % width), (int) (group / width % height), (int) (group / width / height), 0};
    }

    long unclaimedGroups() {
        return groups - nextGroup.get();
    }

    /** What holds an address that is not in a DSP's local memory. */
    @Nullable
    Span spanAt(int address) {
        if (Integer.toUnsignedLong(address - Convention.SHARED_BASE) < timing.sharedMemoryBytes()) {
            int wait = timing.sharedWait();
            return new Span(Convention.SHARED_BASE, timing.sharedMemoryBytes(), sharedMemory(), true, wait, wait, 0);
        }
        Iommu.Mapping mapping = iommu.find(address);
        return mapping == null
                ? null
                : new Span(
                        mapping.start(),
                        mapping.region().size(),
                        mapping.region().base(),
                        mapping.region().writable(),
                        timing.globalReadWait(),
                        timing.globalWriteWait(),
                        timing.busCycles());
    }

    private synchronized long sharedMemory() {
        if (sharedMemory == 0) {
            sharedMemory = zeroed(timing.sharedMemoryBytes());
        }
        return sharedMemory;
    }

    static long zeroed(long bytes) {
        long address = UNSAFE.allocateMemory(bytes);
        UNSAFE.setMemory(address, bytes, (byte) 0);
        return address;
    }

    synchronized void enlist(Core core) {
        cores.add(core);
        core.stop = stopped;
    }

    /** Makes every DSP give up soon. */
    public synchronized void stop() {
        stopped = true;
        for (Core core : cores) {
            core.stop = true;
        }
    }

    /** No DSP may be running. */
    @Override
    public synchronized void close() {
        UNSAFE.freeMemory(sharedMemory);
    }
}
