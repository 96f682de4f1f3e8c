package dev.heterodyne.hsa;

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
        long kernargAddress) {}
