package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.finding.Finding;
import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.analysis.finding.Tally;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.launch.Worker;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** A probe that can make findings about one line. It remembers them, so that a repeat is only counted. */
abstract class Site extends Probe {
    final Location location;
    private final Map<Kind, Tally> tallies = new EnumMap<>(Kind.class);

    Site(Location location) {
        this.location = location;
    }

    static LaunchCheck launchOf(Object worker) {
        return (LaunchCheck) Objects.requireNonNull(((Worker) worker).observation);
    }

    /** Counts a fault if it has been reported before. If not, the caller is to report it. */
    final boolean repeats(Kind kind) {
        Tally tally = tallies.get(kind);
        if (tally != null) {
            tally.add();
        }
        return tally != null;
    }

    final void report(LaunchCheck launch, Kind kind, String message) {
        report(launch, new Finding(kind, message, launch.placeOf(location), null));
    }

    final void report(LaunchCheck launch, Finding finding) {
        tallies.put(finding.kind(), launch.check.findings.add(finding));
    }
}
