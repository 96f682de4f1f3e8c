package dev.heterodyne.hsail;

import dev.heterodyne.core.run.Grid;
import dev.heterodyne.core.run.KernelAbort;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.DispatchException;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.PacketQueue;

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
        KernelObjects.Entry kernel = objects.find(packet.kernelObject());
        if (kernel == null) {
            throw new DispatchException("a packet names kernel object " + Long.toUnsignedString(packet.kernelObject())
                    + ", which is not loaded on " + info.id());
        }
        int groupBytes = info.requireWithinLimits(kernel.symbol(), packet);
        var grid = new Grid(
                packet.dimensions(),
                packet.groupX(),
                packet.groupY(),
                packet.groupZ(),
                packet.gridX(),
                packet.gridY(),
                packet.gridZ());
        try {
            kernel.code().run(grid, packet.kernargAddress(), groupBytes, packet.hostAccess());
        } catch (KernelAbort abort) {
            throw new DispatchException(String.valueOf(abort.getMessage()));
        }
    }
}
