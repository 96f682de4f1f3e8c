package dev.heterodyne.ncube.device;

import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.hsa.DispatchException;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.memory.Iommu;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import dev.heterodyne.ncube.dsm.NodePages;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What every node of a launch is told: the grid, the arguments, and where the program's variables are. */
final class Dispatch {
    private static final int DIMENSIONS = 3;

    final LoadedKernels.Entry kernel;
    final long groups;

    /** The address that each pointer argument holds, by its name. */
    final Map<String, Integer> pointers = new LinkedHashMap<>();

    private final long[] groupSize;
    private final long[] gridSize;
    private final long[] groupCount = new long[DIMENSIONS];
    private final int groupBytes;
    private final int start;
    private final ByteBuffer block;

    /** The caller has checked the packet against the device's limits, and that its arguments lie in a region. */
    Dispatch(LoadedKernels.Entry kernel, KernelDispatch packet, int groupBytes, Iommu iommu)
            throws OutOfGuestMemoryException, DispatchException {
        this.kernel = kernel;
        this.groupBytes = groupBytes;
        groupSize = new long[] {packet.groupX(), packet.groupY(), packet.groupZ()};
        gridSize = new long[] {
            Integer.toUnsignedLong(packet.gridX()),
            Integer.toUnsignedLong(packet.gridY()),
            Integer.toUnsignedLong(packet.gridZ())
        };
        List<Region> variables = kernel.program().variables();
        start = KernelConvention.pointerToVariable(variables.size() - 1);
        int argumentsAt = KernelConvention.KERNARG_BASE - start;
        block = ByteBuffer.allocate(argumentsAt + kernel.symbol().kernargBytes())
                .order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < variables.size(); i++) {
            block.putLong(
                    KernelConvention.pointerToVariable(i) - start,
                    iommu.admit(variables.get(i).base()));
        }
        for (int i = 0; i < kernel.symbol().kernargBytes(); i++) {
            block.put(argumentsAt + i, RawMemory.UNSAFE.getByte(packet.kernargAddress() + i));
        }
        for (KernelTable.Pointer pointer : kernel.table().pointers()) {
            int at = argumentsAt + pointer.offset();
            block.putLong(at, iommu.admit(block.getLong(at)));
            pointers.put(pointer.name(), block.getInt(at));
        }
        answer(Op.DIMENSIONS, 0, packet.dimensions());
        for (int d = 0; d < DIMENSIONS; d++) {
            groupCount[d] = Math.ceilDiv(gridSize[d], groupSize[d]);
            answer(Op.GROUP_SIZE, d, groupSize[d]);
            answer(Op.GROUP_COUNT, d, groupCount[d]);
            answer(Op.GRID_SIZE, d, gridSize[d]);
        }
        if ((double) groupCount[0] * groupCount[1] * groupCount[2] > 0x1p61) {
            throw new DispatchException(
                    "kernel " + kernel.symbol().name() + " was launched with more than 2^61 work-groups");
        }
        groups = groupCount[0] * groupCount[1] * groupCount[2];
    }

    private void answer(Op query, int dimension, long value) {
        block.putInt(KernelConvention.addressOf(query, dimension) - start, (int) value);
    }

    int bytes() {
        return block.capacity();
    }

    /** Gives a node its copy, and its local and private memory. */
    void install(NodePages pages) {
        pages.own(start, bytes(), false);
        pages.put(start, block.array());
        pages.own(KernelConvention.GROUP_BASE, groupBytes, true);
        long items = groupSize[0] * groupSize[1] * groupSize[2];
        pages.own(KernelConvention.RECORDS_BASE, (int) (items * kernel.table().itemBytes()), true);
    }

    /** Tells a node which group it is to do next. */
    void select(NodePages pages, long group) {
        long rest = group;
        for (int d = 0; d < DIMENSIONS; d++) {
            long id = rest % groupCount[d];
            rest /= groupCount[d];
            pages.putInt(KernelConvention.addressOf(Op.GROUP_ID, d), (int) id);
            long size = Math.min(groupSize[d], gridSize[d] - id * groupSize[d]);
            pages.putInt(KernelConvention.addressOf(Op.CURRENT_GROUP_SIZE, d), (int) size);
        }
    }
}
