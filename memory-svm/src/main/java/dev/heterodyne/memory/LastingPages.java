package dev.heterodyne.memory;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * Mappings that are used again but never unmapped. An emulated CPU may have passed its check just before a page was
 * closed to it, and must not then meet a hole, or the JVM's data. The heap's lock guards them.
 */
final class LastingPages {
    /** There are so many sizes from one power of two to the next. */
    private static final int STEPS = 8;

    private static final Map<Long, Deque<Long>> SPARE = new HashMap<>();

    private LastingPages() {}

    /** The least size on offer that is large enough. */
    static long sizeFor(long bytes) {
        long step = Math.max(PageRights.PAGE_BYTES, Long.highestOneBit(bytes) / STEPS);
        return (bytes + step - 1) & -step;
    }

    static long take(long size) {
        Deque<Long> spare = SPARE.get(size);
        return spare == null || spare.isEmpty() ? Pages.map(size) : spare.removeFirst();
    }

    static void give(long address, long size) {
        Pages.discard(address, size);
        SPARE.computeIfAbsent(size, _ -> new ArrayDeque<>()).add(address);
    }
}
