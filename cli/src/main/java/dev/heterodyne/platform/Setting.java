package dev.heterodyne.platform;

/** The environment variables through which settings reach the runtime. They are listed in docs/commands.md. */
public enum Setting {
    DEVICE,
    NODES,
    NETWORK,
    THREADS,
    TIMEOUT,
    PLATFORM,
    CACHE,
    TIER,
    EXPLAIN,
    CHECKERS,
    /** Set by {@code compare}, from its options. */
    COMPARE_WITH,
    COMPARE_ULPS,
    COMPARE_ABSOLUTE,
    COMPARE_SAVE,
    /** Set by {@code check} and {@code compare}: the directory for findings. Nothing is checked without it. */
    FINDINGS,
    /** Set by {@code profile}: the directory for what is measured. Nothing is measured without it. */
    PROFILE,
    PROFILE_COUNTS_ONLY,
    /** Set by {@code sweep} and the live page: words of the form NAME=VALUE, which override the platform file. */
    PLATFORM_CHANGES,
    /** Set by the supervisor of {@code run --timeout}, not by users. */
    SUPERVISOR;

    public String variable() {
        return "HETERODYNE_" + name();
    }
}
