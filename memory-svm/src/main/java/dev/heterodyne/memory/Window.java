package dev.heterodyne.memory;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The aligned 4 GiB of host addresses that 32-bit machines can name, by the low half of a pointer. Once it is open, the
 * heap takes its memory from here for as long as there is room. The process has one. Thread-safe.
 */
public final class Window {
    /** The addresses below this are left to each machine's own memories. */
    public static final long FIRST_OFFSET = 0x3000_0000L;

    private static final long BYTES = 1L << 32;
    private static final long PAGE = PageRights.PAGE_BYTES;

    private static volatile @Nullable Window current;

    private final long base;

    /** The length of each free run, by its address. */
    private final TreeMap<Long, Long> free = new TreeMap<>();

    private Window(long base) {
        this.base = base;
        // Small negative numbers stay invalid as pointers.
        free.put(base + FIRST_OFFSET, BYTES - FIRST_OFFSET - Heap.MAPPED_BYTES);
    }

    /** Opens it unless it is open. What has been allocated before stays outside. */
    public static synchronized Window open() throws OutOfGuestMemoryException {
        Window window = current;
        if (window == null) {
            try {
                window = new Window((Pages.reserve(2 * BYTES) + BYTES - 1) & -BYTES);
            } catch (OutOfMemoryError refused) {
                throw new OutOfGuestMemoryException(2 * BYTES, "the host cannot reserve addresses for the window");
            }
            current = window;
            Heap.startAfresh();
        }
        return window;
    }

    static @Nullable Window current() {
        return current;
    }

    /** Whether an address is in the window, if there is one. */
    static boolean covers(long address) {
        Window window = current;
        return window != null && window.holds(address);
    }

    public long base() {
        return base;
    }

    public boolean holds(long address) {
        return (address & -BYTES) == base;
    }

    /** Whole pages of zeros, or 0 if there is no room. */
    synchronized long take(long bytes) {
        long length = (bytes + PAGE - 1) & -PAGE;
        Map.Entry<Long, Long> run = free.firstEntry();
        while (run != null && run.getValue() < length) {
            run = free.higherEntry(run.getKey());
        }
        if (run == null) {
            return 0;
        }
        free.remove(run.getKey());
        if (run.getValue() > length) {
            free.put(run.getKey() + length, run.getValue() - length);
        }
        return run.getKey();
    }

    /** Takes back pages that hold zeros. */
    synchronized void give(long address, long bytes) {
        long start = address;
        long length = (bytes + PAGE - 1) & -PAGE;
        Long after = free.remove(start + length);
        length += after == null ? 0 : after;
        Map.Entry<Long, Long> before = free.lowerEntry(start);
        if (before != null && before.getKey() + before.getValue() == start) {
            length += before.getValue();
            start = before.getKey();
        }
        free.put(start, length);
    }
}
