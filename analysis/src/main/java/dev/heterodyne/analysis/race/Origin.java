package dev.heterodyne.analysis.race;

import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.analysis.finding.Tally;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A kind of access at one place in a program. Those that a stamp names stay for the life of the process. */
public final class Origin {
    /** The low bits of its accesses' stamps. */
    final long bits;

    /** Who makes the accesses, as far as the CPU's exchanges with kernels are concerned. */
    enum Party {
        CPU,
        /** An atomic operation whose scope includes the CPU. */
        ATOMIC_WITH_CPU,
        OTHER
    }

    final Party party;

    private final Supplier<Place> place;

    /** Its races so far, by the number of the other origin. */
    final Map<Integer, Tally> races = new ConcurrentHashMap<>();

    Origin(long bits, Party party, Supplier<Place> place) {
        this.bits = bits;
        this.party = party;
        this.place = place;
    }

    Place by(String workItem) {
        Place at = place.get();
        return new Place(at.kernel(), at.file(), at.line(), at.text(), workItem, at.instruction());
    }

    static String verbOf(long stamp) {
        return ((stamp & Stamp.ATOMIC) != 0 ? "atomic " : "") + ((stamp & Stamp.WRITE) != 0 ? "write" : "read");
    }
}
