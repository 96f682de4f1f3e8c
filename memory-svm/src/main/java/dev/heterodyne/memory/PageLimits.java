package dev.heterodyne.memory;

import jdk.internal.misc.Unsafe;

/**
 * For every page, the address at which an access that starts in it has to end; zero where none may. One comparison
 * so tests an access of up to a page, also one that crosses into the next or that lies beyond {@link PageRights#LIMIT}.
 * Generated code reads the table itself.
 */
public final class PageLimits {
    /** An address, shifted right and masked with these, is the offset of its entry. */
    public static final int ENTRY_SHIFT = PageRights.PAGE_BITS - 3;

    public static final long ENTRY_MASK = (PageRights.LIMIT >>> ENTRY_SHIFT) - Long.BYTES;

    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final long TABLE_BYTES = ENTRY_MASK + Long.BYTES;
    private static final int PAGE = PageRights.PAGE_BYTES;

    public final long base = Pages.reserve(TABLE_BYTES);

    PageLimits() {}

    private long entryOf(long address) {
        return base + ((address >>> ENTRY_SHIFT) & ENTRY_MASK);
    }

    /** False may only mean that the table has not been filled there. */
    public boolean admits(long address, long bytes) {
        return Long.compareUnsigned(address + bytes - 1, UNSAFE.getLong(entryOf(address))) < 0 && address >= 0;
    }

    /** Opens whole pages, and joins them to open neighbours. */
    void open(long start, long end) {
        for (long page = start; page < end; page += PAGE) {
            boolean joins = page + PAGE < end || (end < PageRights.LIMIT && UNSAFE.getLong(entryOf(end)) != 0);
            UNSAFE.putLong(entryOf(page), page + (joins ? 2 * PAGE : PAGE));
        }
        limitBefore(start, start + PAGE);
    }

    void close(long start, long end) {
        limitBefore(start, start);
        long first = entryOf(start);
        long last = entryOf(end - 1) + Long.BYTES;
        long wholeFrom = (first + PAGE - 1) & -PAGE;
        long wholeTo = last & -PAGE;
        if (wholeFrom < wholeTo) {
            Pages.discard(wholeFrom, wholeTo - wholeFrom);
            zero(first, wholeFrom);
            zero(wholeTo, last);
        } else {
            zero(first, last);
        }
    }

    /** Reads first, so that a part of the table that was never written stays without memory. */
    private static void zero(long from, long to) {
        for (long entry = from; entry < to; entry += Long.BYTES) {
            if (UNSAFE.getLong(entry) != 0) {
                UNSAFE.putLong(entry, 0);
            }
        }
    }

    private void limitBefore(long page, long limit) {
        if (page > 0 && UNSAFE.getLong(entryOf(page - PAGE)) != 0) {
            UNSAFE.putLong(entryOf(page - PAGE), limit);
        }
    }

    void dispose() {
        Pages.unmap(base, TABLE_BYTES);
    }
}
