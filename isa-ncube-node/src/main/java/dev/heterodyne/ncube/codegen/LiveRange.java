package dev.heterodyne.ncube.codegen;

import java.util.Map;
import java.util.TreeMap;

/** The positions at which a value is live, or a register taken. Step n reads at 2n and writes at 2n + 1. */
final class LiveRange {
    /** The last position of each span, by its first. */
    private final TreeMap<Integer, Integer> spans = new TreeMap<>();

    private int length;

    /** The span does not overlap one that is there. */
    void add(int first, int last) {
        Integer following = spans.remove(last + 1);
        spans.put(first, following == null ? last : following);
        length += last - first + 1;
    }

    void addAll(LiveRange other) {
        for (Map.Entry<Integer, Integer> span : other.spans.entrySet()) {
            add(span.getKey(), span.getValue());
        }
    }

    /** One of the two, which now holds both. */
    LiveRange union(LiveRange other) {
        if (other.spans.size() > spans.size()) {
            return other.union(this);
        }
        addAll(other);
        return this;
    }

    int length() {
        return length;
    }

    boolean overlaps(LiveRange other) {
        if (other.spans.size() < spans.size()) {
            return other.overlaps(this);
        }
        for (Map.Entry<Integer, Integer> span : spans.entrySet()) {
            Map.Entry<Integer, Integer> nearest = other.spans.floorEntry(span.getValue());
            if (nearest != null && nearest.getValue() >= span.getKey()) {
                return true;
            }
        }
        return false;
    }
}
