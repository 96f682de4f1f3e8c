package dev.heterodyne.analysis.finding;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Folds a process's findings by kind and place, and passes them on. Thread-safe. */
public final class Findings {
    private final Set<Checker> checkers;
    private final Sink sink;
    private final Map<String, Tally> tallies = new LinkedHashMap<>();

    public Findings(Set<Checker> checkers, Sink sink) {
        this.checkers = Set.copyOf(checkers);
        this.sink = sink;
    }

    public boolean wants(Checker checker) {
        return checkers.contains(checker);
    }

    /** Counts an occurrence, and returns the tally through which repeats of it can be counted cheaply. */
    public synchronized Tally add(Finding finding) {
        Tally tally = tallyOf(finding);
        tally.add();
        return tally;
    }

    /** Sets the count of a finding, and passes that on at once. */
    public synchronized void set(Finding finding, long count) {
        Tally tally = tallyOf(finding);
        tally.count = count;
        tell(tally);
    }

    private Tally tallyOf(Finding finding) {
        if (!wants(finding.kind().checker())) {
            return new Tally(-1);
        }
        String key = finding.key();
        Tally tally = tallies.get(key);
        if (tally == null) {
            tally = new Tally(tallies.size());
            tallies.put(key, tally);
            sink.found(tally.number, finding);
        }
        return tally;
    }

    /** Passes on the counts that have changed. */
    public synchronized void flush() {
        for (Tally tally : tallies.values()) {
            tell(tally);
        }
    }

    private void tell(Tally tally) {
        if (tally.number >= 0 && tally.count != tally.told) {
            tally.told = tally.count;
            sink.counted(tally.number, tally.told);
        }
    }
}
