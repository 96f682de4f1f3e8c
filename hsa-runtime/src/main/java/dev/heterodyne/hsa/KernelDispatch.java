package dev.heterodyne.hsa;

import dev.heterodyne.memory.HostAccess;

/** The fields of a kernel dispatch packet. Sizes in unused dimensions are 1; grid sizes are unsigned. */
public record KernelDispatch(
        int dimensions,
        int groupX,
        int groupY,
        int groupZ,
        int gridX,
        int gridY,
        int gridZ,
        int privateBytes,
        int groupBytes,
        long kernelObject,
        long kernargAddress,
        HostAccess hostAccess) {
    /** The dispatch of a kernel that is kept out of the host's plain memory. */
    public KernelDispatch(
            int dimensions,
            int groupX,
            int groupY,
            int groupZ,
            int gridX,
            int gridY,
            int gridZ,
            int privateBytes,
            int groupBytes,
            long kernelObject,
            long kernargAddress) {
        this(
                dimensions,
                groupX,
                groupY,
                groupZ,
                gridX,
                gridY,
                gridZ,
                privateBytes,
                groupBytes,
                kernelObject,
                kernargAddress,
                HostAccess.NONE);
    }
}
