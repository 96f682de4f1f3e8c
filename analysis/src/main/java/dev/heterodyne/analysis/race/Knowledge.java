package dev.heterodyne.analysis.race;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The releases that a work-item or a work-group has acquired. Callers hold the lock of {@link History}. */
final class Knowledge {
    /** More than this are folded into one, so that passing knowledge on takes constant time. */
    private static final int MOST_HELD = 8;

    /** The first so many entries of a log. */
    record Held(SyncPoint point, int length) {}

    private final List<Held> held = new ArrayList<>(0);

    boolean isEmpty() {
        return held.isEmpty();
    }

    void clear() {
        held.clear();
    }

    void add(SyncPoint point, int length) {
        for (int i = 0; i < held.size(); i++) {
            if (held.get(i).point() == point) {
                held.set(i, new Held(point, Math.max(length, held.get(i).length())));
                return;
            }
        }
        if (held.size() == MOST_HELD) {
            SyncPoint folded = new SyncPoint();
            passTo(folded);
            held.clear();
            held.add(new Held(folded, folded.length()));
        }
        held.add(new Held(point, length));
    }

    void addAll(Knowledge other) {
        for (Held each : other.held) {
            add(each.point(), each.length());
        }
    }

    void passTo(SyncPoint point) {
        for (Held each : held) {
            point.inherit(each.point(), each.length());
        }
    }

    /** Whether an access was released to this, directly or through others. */
    boolean covers(Clock.Span span, long stamp, boolean local) {
        if (held.isEmpty()) {
            return false;
        }
        Deque<Held> pending = new ArrayDeque<>(held.reversed());
        Map<SyncPoint, Integer> searched = new HashMap<>();
        for (Held next = pending.poll(); next != null; next = pending.poll()) {
            if (next.length() > searched.getOrDefault(next.point(), 0)) {
                searched.put(next.point(), next.length());
                if (next.point().covers(next.length(), span, stamp, local)) {
                    return true;
                }
                next.point().addInherited(next.length(), pending);
            }
        }
        return false;
    }
}
