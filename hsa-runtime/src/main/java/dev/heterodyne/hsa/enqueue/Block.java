package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.hsa.Executable;

/** A block that is loaded as a kernel, and how long it usually runs. */
final class Block {
    /** Less than this is over before another thread could wake. */
    private static final long QUICK_NANOS = 20_000;

    /** Keeps one slow run, such as that which translates the kernel, from being remembered for long. */
    private static final long LONGEST_NOTED_NANOS = 16 * QUICK_NANOS;

    private static final int RUNS_AVERAGED = 4;

    final Executable.Kernel kernel;
    final int captureWords;
    final int locals;

    /** Only a hint, so threads may race on it. */
    private long usualNanos = LONGEST_NOTED_NANOS;

    Block(Executable.Kernel kernel, int captureWords, int locals) {
        this.kernel = kernel;
        this.captureWords = captureWords;
        this.locals = locals;
    }

    boolean isQuick() {
        return usualNanos < QUICK_NANOS;
    }

    void noteRun(long nanos) {
        usualNanos += (Math.min(nanos, LONGEST_NOTED_NANOS) - usualNanos) / RUNS_AVERAGED;
    }
}
