package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.hsa.Executable;

/** A block that is loaded as a kernel, and whether it has been running for long. */
final class Block {
    /** Sharing children that take less than this costs more in waking and in locks than it gains. */
    private static final long QUICK_NANOS = 100_000;

    /** One slow run may have been that which translated the kernel, or one that the host pre-empted. */
    private static final int CONVINCING_RUNS = 2;

    final Executable.Kernel kernel;
    final int captureWords;
    final int locals;

    /** How many of the latest runs were slow. It is only a hint, so threads may race on it. */
    private int slowRuns = CONVINCING_RUNS;

    Block(Executable.Kernel kernel, int captureWords, int locals) {
        this.kernel = kernel;
        this.captureWords = captureWords;
        this.locals = locals;
    }

    boolean isQuick() {
        return slowRuns < CONVINCING_RUNS;
    }

    void noteRun(long nanos) {
        slowRuns = nanos < QUICK_NANOS ? 0 : Math.min(slowRuns + 1, CONVINCING_RUNS);
    }
}
