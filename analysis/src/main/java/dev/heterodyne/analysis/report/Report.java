package dev.heterodyne.analysis.report;

import java.util.List;

/**
 * What a run of {@code check} found.
 *
 * @param suppressed how many more findings a suppression file silenced
 */
public record Report(List<Counted> findings, int suppressed) {
    public static Report of(List<Counted> all, Suppressions suppressions) {
        List<Counted> kept = all.stream()
                .filter(each -> !suppressions.silence(each.finding()))
                .toList();
        return new Report(kept, all.size() - kept.size());
    }

    /** The number of findings that are not warnings. */
    public long faults() {
        return findings.stream()
                .filter(each -> !each.finding().kind().isWarning())
                .count();
    }
}
