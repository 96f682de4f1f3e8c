package dev.heterodyne.analysis.race;

import dev.heterodyne.analysis.finding.Findings;
import dev.heterodyne.analysis.finding.Place;
import dev.heterodyne.analysis.shadow.Cells;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.hsa.Moment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the race checker keeps from one launch to the next. Thread-safe. */
public final class History {
    final Clock clock = new Clock();
    final Cells global = new Cells();
    final Findings findings;

    /** By address, what has been released with a scope that reaches other work-groups. */
    final Map<Long, SyncPoint> points = new HashMap<>();

    /** The commands that no later one is known to follow. */
    private final Deque<Moment> unfollowed = new ArrayDeque<>();

    private final Map<String, Origin> origins = new HashMap<>();
    private final List<Origin> numbered = new ArrayList<>();

    public History(Findings findings) {
        this.findings = findings;
        numbered.add(new Origin(0, Place.onHost("")));
    }

    /** The origin of a plain access, or of an atomic one if there is a scope. */
    public synchronized Origin originOf(Place place, boolean writes, Ordering.@Nullable Scope scope) {
        long mode = writes ? Stamp.WRITE : 0;
        if (scope != null && scope != Ordering.Scope.WORK_ITEM) {
            mode |= Stamp.ATOMIC | (isWide(scope) ? Stamp.WIDE : 0);
        }
        String key = mode + " " + place.kernel() + " " + place.file() + " " + place.line() + " " + place.text();
        Origin origin = origins.get(key);
        if (origin == null) {
            // Past the limit, the earlier end of a race is found but cannot be named.
            int number = numbered.size() < Stamp.ORIGINS ? numbered.size() : 0;
            origin = new Origin(mode | number, place);
            origins.put(key, origin);
            numbered.add(origin);
        }
        return origin;
    }

    static boolean isWide(Ordering.Scope scope) {
        return scope == Ordering.Scope.AGENT || scope == Ordering.Scope.SYSTEM;
    }

    synchronized Origin originOf(long stamp) {
        return numbered.get(Stamp.origin(stamp));
    }

    /** The stamp of the last plain write to an aligned word of global memory, or zero. */
    public long writerOf(long address) {
        long cell = global.ofWord(address);
        return cell == Cells.SPLIT ? 0 : RawMemory.UNSAFE.getLong(cell);
    }

    /** Forgets the accesses to memory that is being released or reused. */
    public void forget(long address, long bytes) {
        global.clear(address, bytes);
    }

    /** Notes that a command is starting, and returns whether it follows all that have. Their releases then tell nothing. */
    synchronized boolean start(Moment moment) {
        while (!unfollowed.isEmpty() && unfollowed.getFirst().precedes(moment)) {
            unfollowed.removeFirst();
        }
        unfollowed.add(moment);
        if (unfollowed.size() == 1) {
            points.clear();
        }
        return unfollowed.size() == 1;
    }
}
