package dev.heterodyne.hsail;

import dev.heterodyne.core.run.Grid;
import dev.heterodyne.core.run.KernelAbort;
import dev.heterodyne.core.run.LoadedKernel;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.DispatchException;
import dev.heterodyne.hsa.DispatchException.Kind;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.PacketOrigin;
import dev.heterodyne.hsa.PacketQueue;
import org.jspecify.annotations.Nullable;

/** Checks a kernel dispatch packet against the agent's limits, and runs it. */
final class Dispatcher implements PacketQueue.Handler {
    private final AgentInfo info;
    private final KernelObjects objects;

    Dispatcher(AgentInfo info, KernelObjects objects) {
        this.info = info;
        this.objects = objects;
    }

    @Override
    public void dispatch(KernelDispatch packet) throws DispatchException {
        dispatch(packet, null);
    }

    void dispatch(KernelDispatch packet, @Nullable PacketOrigin origin) throws DispatchException {
        KernelCode kernel = objects.find(packet.kernelObject());
        if (kernel == null) {
            throw new DispatchException(
                    Kind.KERNEL_OBJECT,
                    "a packet names kernel object " + Long.toUnsignedString(packet.kernelObject())
                            + ", which is not loaded on " + info.id());
        }
        int groupBytes = info.requireWithinLimits(kernel.symbol(), packet);
        long privateBytes = Integer.toUnsignedLong(packet.privateBytes());
        if (privateBytes * packet.groupX() * packet.groupY() * packet.groupZ() > LoadedKernel.MAX_SEGMENT_BYTES) {
            throw new DispatchException(
                    Kind.MEMORY,
                    "kernel " + kernel.symbol().name() + " was dispatched with " + privateBytes
                            + " bytes of private memory for each work-item; the limit for a group is "
                            + LoadedKernel.MAX_SEGMENT_BYTES);
        }
        var grid = new Grid(
                packet.dimensions(),
                packet.groupX(),
                packet.groupY(),
                packet.groupZ(),
                packet.gridX(),
                packet.gridY(),
                packet.gridZ());
        try {
            kernel.code(privateBytes).run(grid, packet.kernargAddress(), groupBytes, packet.hostAccess(), origin);
        } catch (KernelAbort abort) {
            throw new DispatchException(String.valueOf(abort.getMessage()));
        }
    }
}
