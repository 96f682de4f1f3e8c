package dev.heterodyne.hsa;

import java.util.concurrent.atomic.AtomicLong;

/** Numbers the kernels of all agents. None is used twice, so a stale handle or another agent's finds nothing. */
public final class KernelHandles {
    private static final AtomicLong LAST = new AtomicLong();

    private KernelHandles() {}

    public static long next() {
        return LAST.incrementAndGet();
    }
}
