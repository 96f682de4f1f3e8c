package dev.heterodyne.hsa;

/** HSA's system timestamp, which kernels and the host share. It is the host's time, and not modelled. */
public final class Clock {
    public static final long HERTZ = 100_000_000;

    private static final long NANOS_PER_TICK = 1_000_000_000 / HERTZ;

    private Clock() {}

    public static long now() {
        return System.nanoTime() / NANOS_PER_TICK;
    }

    /** The ticks are unsigned, and more than a long can hold are as good as for ever. */
    static long nanos(long ticks) {
        return ticks < 0 || ticks > Long.MAX_VALUE / NANOS_PER_TICK ? Long.MAX_VALUE : ticks * NANOS_PER_TICK;
    }
}
