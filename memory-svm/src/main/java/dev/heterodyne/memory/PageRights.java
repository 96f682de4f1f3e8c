package dev.heterodyne.memory;

import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a processor may do with each page. Whoever grants a right sees to it that the host has that right too, and keeps
 * the page mapped after taking the right away, since another thread may have passed its check. Thread-safe.
 */
public final class PageRights implements AutoCloseable {
    // These have the values of mmap's protections. Writing and executing imply reading.
    public static final int NONE = 0;
    public static final int READ = 1;
    public static final int WRITE = 2;
    public static final int EXECUTE = 4;

    public static final int PAGE_BITS = 12;
    public static final int PAGE_BYTES = 1 << PAGE_BITS;
    public static final long LIMIT = 1L << 47;

    /** The tables of a larger range are filled piece by piece as it is touched. */
    private static final long FILLED_AT_ONCE = 1L << 30;

    private static final long FILLED_ON_DEMAND = 1L << 24;

    /** Pages that have the same rights. */
    public record Run(long start, long end, int rights) {}

    public final PageLimits reads = new PageLimits();
    public final PageLimits writes = new PageLimits();

    private final NavigableMap<Long, Run> runs = new TreeMap<>();
    private final NavigableSet<Long> guarded = new TreeSet<>();

    public static long pageOf(long address) {
        return address & -PAGE_BYTES;
    }

    /** Gives whole pages their rights. */
    public synchronized void set(long start, long end, int rights) {
        if (start < 0 || end > LIMIT || start >= end || pageOf(start | end) != (start | end)) {
            throw new IllegalArgumentException("not a range of pages: " + start + " to " + end);
        }
        split(start);
        split(end);
        runs.subMap(start, end).clear();
        if (rights != NONE) {
            Run before = runAt(start - 1);
            Run after = runAt(end);
            int all = rights | READ;
            long from = before.rights() == all ? before.start() : start;
            runs.put(from, new Run(from, after.rights() == all ? after.end() : end, all));
            if (after.rights() == all) {
                runs.remove(end);
            }
        }
        if (rights == NONE) {
            reads.close(start, end);
        }
        if ((rights & WRITE) == 0) {
            writes.close(start, end);
        }
        fill(start, Math.min(end, start + FILLED_AT_ONCE), rights);
    }

    private void split(long address) {
        Run run = runAt(address);
        if (run.rights() != NONE && run.start() < address) {
            runs.put(run.start(), new Run(run.start(), address, run.rights()));
            runs.put(address, new Run(address, run.end(), run.rights()));
        }
    }

    private void fill(long start, long end, int rights) {
        if (rights != NONE) {
            reads.open(start, end);
        }
        for (long from = start; (rights & WRITE) != 0 && from < end; ) {
            Long next = guarded.ceiling(from);
            long to = next == null ? end : Math.min(next, end);
            if (from < to) {
                writes.open(from, to);
            }
            from = to + PAGE_BYTES;
        }
    }

    /** Where there are no rights, just the one page. */
    public synchronized Run runAt(long address) {
        Map.Entry<Long, Run> below = runs.floorEntry(address);
        return below != null && address < below.getValue().end()
                ? below.getValue()
                : new Run(pageOf(address), pageOf(address) + PAGE_BYTES, NONE);
    }

    /** How many of some bytes, from the first on, have a right. */
    public synchronized long extent(long address, long bytes, int right) {
        long done = 0;
        while (Long.compareUnsigned(done, bytes) < 0) {
            Run run = runAt(address + done);
            if ((run.rights() & right) == 0) {
                return done;
            }
            done = run.end() - address;
        }
        return bytes;
    }

    /** Brings the tables up to date at an address that they did not admit. */
    public synchronized void refill(long address) {
        Run run = runAt(address);
        fill(
                Math.max(run.start(), address & -FILLED_ON_DEMAND),
                Math.min(run.end(), (address | (FILLED_ON_DEMAND - 1)) + 1),
                run.rights());
    }

    /** Keeps a page out of {@link #writes}, whatever its rights, so that a write to it is noticed; or lets it back. */
    public synchronized void guard(long page, boolean on) {
        if (on) {
            guarded.add(page);
            writes.close(page, page + PAGE_BYTES);
        } else if (guarded.remove(page)) {
            fill(page, page + PAGE_BYTES, runAt(page).rights());
        }
    }

    /** No processor may be running. */
    @Override
    public void close() {
        reads.dispose();
        writes.dispose();
    }
}
