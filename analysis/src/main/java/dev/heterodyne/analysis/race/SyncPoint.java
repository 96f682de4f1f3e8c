package dev.heterodyne.analysis.race;

import dev.heterodyne.hsa.Moment;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * All that has been released to one atomic object, as a log. To acquire is to note the log's length, so nothing is
 * copied, and a chain of a million work-items through one lock costs a million entries and not their square.
 *
 * <p>Callers hold the lock of {@link History}.
 */
final class SyncPoint {
    // In place of a work-item: all those of a group, for one space.
    static final int ALL_GLOBAL = Stamp.ITEMS;
    static final int ALL_LOCAL = Stamp.ITEMS + 1;

    /** A number that rises as the log grows. */
    private static final class Rising {
        private long[] entries = new long[1];
        private int size;

        void raise(int position, int value) {
            if (size == 0 || value > (int) entries[size - 1]) {
                entries = size < entries.length ? entries : Arrays.copyOf(entries, 2 * size);
                entries[size++] = ((long) position << Integer.SIZE) | value;
            }
        }

        /** Its value when the log had a length. */
        int at(int length) {
            int index = -Arrays.binarySearch(entries, 0, size, (long) length << Integer.SIZE) - 1;
            return index == 0 ? 0 : (int) entries[index - 1];
        }
    }

    private int length;

    /** By work-group and work-item: the time before which their accesses are released. */
    private final Map<Long, Rising> released = new HashMap<>(2);

    /** The lengths of the other logs that releasers had acquired. */
    private final Map<SyncPoint, Rising> inherited = new LinkedHashMap<>(2);

    /** For each launch that has released here, its first entry. It passes on whatever it followed. */
    private final Map<Moment, Integer> launches = new LinkedHashMap<>(2);

    int length() {
        return length;
    }

    private static long keyOf(int groupStart, int item) {
        return (long) groupStart * 2 * Stamp.ITEMS + item;
    }

    private static <K> void raise(Map<K, Rising> map, K key, int position, int value) {
        Rising rising = map.get(key);
        if (rising == null) {
            rising = new Rising();
            map.put(key, rising);
        }
        rising.raise(position, value);
    }

    void release(int groupStart, int item, int before) {
        if (before > groupStart) {
            raise(released, keyOf(groupStart, item), length++, before);
        }
    }

    void inherit(SyncPoint other, int otherLength) {
        if (other != this && otherLength > 0) {
            raise(inherited, other, length++, otherLength);
        }
    }

    void inherit(Moment launch) {
        launches.putIfAbsent(launch, length++);
    }

    /** Whether the first so many entries themselves release an access. */
    boolean covers(int upTo, Clock.Span span, long stamp, boolean local) {
        int time = Stamp.time(stamp);
        int groupStart = span.groupStartAt(time);
        Rising own = released.get(keyOf(groupStart, Stamp.item(stamp)));
        Rising group = released.get(keyOf(groupStart, local ? ALL_LOCAL : ALL_GLOBAL));
        if ((own != null && time < own.at(upTo)) || (group != null && time < group.at(upTo))) {
            return true;
        }
        for (Map.Entry<Moment, Integer> launch : launches.entrySet()) {
            if (launch.getValue() < upTo
                    && launch.getKey() != span.owner.moment
                    && span.owner.moment.precedes(launch.getKey())) {
                return true;
            }
        }
        return false;
    }

    /** Adds the other logs that the first so many entries lead to. */
    void addInherited(int upTo, Deque<Knowledge.Held> into) {
        for (Map.Entry<SyncPoint, Rising> other : inherited.entrySet()) {
            into.addLast(new Knowledge.Held(other.getKey(), other.getValue().at(upTo)));
        }
    }
}
