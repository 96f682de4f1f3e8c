package dev.heterodyne.analysis.finding;

import java.util.Locale;

/** What sort of fault a finding is. */
public enum Kind {
    OUT_OF_BOUNDS(Checker.MEMORY),
    USE_AFTER_FREE(Checker.MEMORY),
    NULL_POINTER(Checker.MEMORY),
    MISALIGNED(Checker.MEMORY),
    ACCESS_FLAGS(Checker.MEMORY),
    MAPPED(Checker.MEMORY),
    ENDED_SCOPE(Checker.MEMORY),
    DATA_RACE(Checker.RACES),
    UNINITIALIZED(Checker.UNINITIALIZED),
    BARRIER_DIVERGENCE(Checker.BARRIERS),
    MISUSE(Checker.API),
    API_ERROR(Checker.API),
    LEAK(Checker.LEAKS);

    private final Checker checker;

    Kind(Checker checker) {
        this.checker = checker;
    }

    public Checker checker() {
        return checker;
    }

    /** Its name in reports and suppression files, such as {@code out-of-bounds}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A warning does not change the exit status. */
    public boolean isWarning() {
        return this == LEAK;
    }
}
