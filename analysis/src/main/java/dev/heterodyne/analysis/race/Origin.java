package dev.heterodyne.analysis.race;

import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.analysis.finding.Tally;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A kind of access at one place in a program. Those that a stamp names stay for the life of the process. */
public final class Origin {
    /** The low bits of its accesses' stamps. */
    final long bits;

    private final Place place;

    /** Its races so far, by the number of the other origin. */
    final Map<Integer, Tally> races = new ConcurrentHashMap<>();

    Origin(long bits, Place place) {
        this.bits = bits;
        this.place = place;
    }

    Place by(String workItem) {
        return new Place(place.kernel(), place.file(), place.line(), place.text(), workItem);
    }

    static String verbOf(long stamp) {
        return ((stamp & Stamp.ATOMIC) != 0 ? "atomic " : "") + ((stamp & Stamp.WRITE) != 0 ? "write" : "read");
    }
}
