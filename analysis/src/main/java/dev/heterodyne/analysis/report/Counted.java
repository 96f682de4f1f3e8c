package dev.heterodyne.analysis.report;

import dev.heterodyne.analysis.finding.Finding;
import java.util.Comparator;

/** A finding, and how often it occurred in a run. */
public record Counted(Finding finding, long count) {
    static final Comparator<Counted> ORDER = Comparator.comparing(
            Counted::finding,
            Comparator.comparing((Finding finding) -> finding.kind().isWarning())
                    .thenComparing(finding -> finding.place().file())
                    .thenComparingInt(finding -> finding.place().line())
                    .thenComparing(Finding::kind)
                    .thenComparing(Finding::toString));
}
