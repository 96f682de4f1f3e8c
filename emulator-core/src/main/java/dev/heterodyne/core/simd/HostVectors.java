package dev.heterodyne.core.simd;

import jdk.internal.vm.vector.VectorSupport;

/** What the host's processor can do with vectors. */
public final class HostVectors {
    /** The bytes in a vector register, or less than 32 where there is nothing worth using. */
    public static final int BYTES = VectorSupport.getMaxLaneCount(byte.class);

    /** AVX-512 has mask registers, masked access to bytes, and conversions of 64-bit integers. AVX2 has none. */
    public static final boolean HAS_AVX512 = VectorSupport.getCPUFeatures().contains("avx512bw");

    private HostVectors() {}

    /** Only x86-64 from AVX2 on: elsewhere HotSpot lacks some of the operations that translated code relies on. */
    public static boolean areUsable() {
        return BYTES >= 32 && VectorSupport.getCPUFeatures().contains("avx2");
    }
}
