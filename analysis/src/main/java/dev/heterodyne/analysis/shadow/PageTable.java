package dev.heterodyne.analysis.shadow;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A shadow page for each page of guest addresses. One that is all zeros or all ones takes no memory. */
final class PageTable {
    static final int PAGE_BITS = 12;
    static final int PAGE_BYTES = 1 << PAGE_BITS;

    // Entries that are no page's address.
    static final long ZEROS = 0;
    static final long ONES = -1;

    private static final int DIRECTORY_BITS = 24;
    private static final int DIRECTORY_PAGES = 1 << (DIRECTORY_BITS - PAGE_BITS);
    private static final int CACHED_DIRECTORIES = 256;

    private static final class Directory {
        final long number;
        final long[] pages = new long[DIRECTORY_PAGES];

        Directory(long number) {
            this.number = number;
        }
    }

    private final PagePool pool;
    private final int scale;
    private final Map<Long, Directory> directories = new HashMap<>();
    private final @Nullable Directory[] cached = new Directory[CACHED_DIRECTORIES];

    /** The scale is the shadow bytes for each of the guest's. */
    PageTable(PagePool pool, int scale) {
        this.pool = pool;
        this.scale = scale;
    }

    private long[] pagesAt(long address) {
        long number = address >>> DIRECTORY_BITS;
        Directory directory = cached[(int) number & (CACHED_DIRECTORIES - 1)];
        return directory != null && directory.number == number ? directory.pages : find(number).pages;
    }

    private synchronized Directory find(long number) {
        Directory directory = directories.get(number);
        if (directory == null) {
            directory = new Directory(number);
            directories.put(number, directory);
        }
        cached[(int) number & (CACHED_DIRECTORIES - 1)] = directory;
        return directory;
    }

    private static int indexOf(long address) {
        return (int) (address >>> PAGE_BITS) & (DIRECTORY_PAGES - 1);
    }

    static int offsetOf(long address) {
        return (int) address & (PAGE_BYTES - 1);
    }

    /** The shadow page's host address, or {@link #ZEROS} or {@link #ONES}. */
    long entryAt(long address) {
        return pagesAt(address)[indexOf(address)];
    }

    /** The shadow page's host address. */
    long pageAt(long address) {
        long entry = entryAt(address);
        return entry > 0 ? entry : makePage(address);
    }

    private synchronized long makePage(long address) {
        long[] pages = pagesAt(address);
        int index = indexOf(address);
        if (pages[index] <= 0) {
            pages[index] = pool.take((byte) pages[index]);
        }
        return pages[index];
    }

    /** Fills the shadow of a range with {@link #ZEROS} or {@link #ONES}. */
    synchronized void fill(long address, long bytes, long filling) {
        for (long at = address, end = address + bytes; at < end; ) {
            int length = (int) Math.min(end - at, PAGE_BYTES - offsetOf(at));
            long entry = entryAt(at);
            if (length == PAGE_BYTES) {
                pagesAt(at)[indexOf(at)] = filling;
                giveBack(entry);
            } else if (entry != filling) {
                UNSAFE.setMemory(pageAt(at) + (long) offsetOf(at) * scale, (long) length * scale, (byte) filling);
            }
            at += length;
        }
    }

    private void giveBack(long entry) {
        if (entry > 0) {
            pool.give(entry);
        }
    }

    /** Gives back every page. */
    synchronized void close() {
        for (Directory directory : directories.values()) {
            for (long entry : directory.pages) {
                giveBack(entry);
            }
        }
        directories.clear();
        Arrays.fill(cached, null);
    }
}
