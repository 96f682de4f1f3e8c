package dev.heterodyne.platform;

/** The environment variables through which settings reach the runtime. They are listed in docs/commands.md. */
public enum Setting {
    DEVICE,
    THREADS,
    TIMEOUT,
    PLATFORM,
    CACHE,
    TIER,
    EXPLAIN,
    /** Set by the supervisor of {@code run --timeout}, not by users. */
    SUPERVISOR;

    public String variable() {
        return "HETERODYNE_" + name();
    }
}
